import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname, isAbsolute, join, posix, resolve } from 'node:path'
import type { Case, Fixture, FixtureFile } from '../../domain/model/case'
import { LIMITS } from '../../domain/model/limits'
import { phrase, sentences } from '../../messages/phrase'
import { problemOf, refusal } from '../../messages/problem'
import { PROFILES } from '../agents/profiles'
import { hashOf, lfHashOf } from '../files/hash'
import { reading } from '../files/text'
import { isInside, pathFrom } from '../paths'
import { listSkillFiles } from '../skills/files'
import { privateFilesOf } from '../skills/private-files'

/** Such as `.git`, `.env` and an agent's own folder, which would change the set-up or give away a key. */
const HIDDEN = /(^|\/)\.(?!\.?(\/|$))/
const anyOf = (names: readonly string[]): string => `(${names.join('|').replaceAll('.', '\\.')})`
const SETTINGS = anyOf(PROFILES.flatMap(({ configFiles }) => configFiles ?? []))
const AGENT_SETTINGS = new RegExp(`(^|/)${SETTINGS}$`)
const PRIVATE = anyOf([...PROFILES.map((each) => each.configFolder), '.agents', '.cursor', '.env', '.mcp.json', '.git'])
const RULE_FILES = PROFILES.flatMap(({ ruleFile, otherRuleFiles = [] }) => [ruleFile, ...otherRuleFiles])
const RULES = anyOf(RULE_FILES.map((path) => posix.basename(path, '.md')))

/** What a project keeps for agents, and its keys. Its other hidden files, such as .gitignore, are part of it. */
const NOT_OF_PROJECT = new RegExp(
  `(^|/)(${PRIVATE}(\\.[^/]*)?|${RULES}(\\.local|\\.override)?\\.md|${SETTINGS})(/|$)`,
  'i',
)

type Hashes = Pick<FixtureFile, 'hash' | 'lfHash'>

function hashesOf(content: Buffer): Hashes {
  const lfHash = lfHashOf(content)
  return { hash: hashOf(content), ...(lfHash && { lfHash }) }
}

/** Finds the files that a skill's cases name. None may lie outside its repository, or outside the skill where it has none. */
export class NamedFiles {
  /** From the skill's folder: the places outside it on which the search for a file has depended. */
  readonly outside = new Set<string>()
  private readonly hashes = new Map<string, Hashes>()
  private keyFiles: Set<string> | undefined

  constructor(
    readonly folder: string,
    private readonly repository: string | null,
  ) {}

  /** Authors write a path from the skill's root, from the case's file, from `evals` or the folder above it, or from the repository's root. */
  locate(written: string, caseFile: string): string {
    const { folder } = this
    const root = this.repository ?? folder
    const path = written.replaceAll('\\', '/')
    const outside = refusal('case-path.outside', { path: written, isInRepository: this.repository !== null })
    if (isAbsolute(path) || /^(~|[a-z]:)/i.test(path)) throw outside
    const bases = [
      '',
      dirname(caseFile),
      'evals',
      join(dirname(caseFile), 'fixtures'),
      join(dirname(caseFile), '../fixtures'),
      join(dirname(caseFile), '..'),
      root,
    ]
    const tried = bases.map((base) => resolve(folder, base, path))
    const found = tried.find((each) => isInside(each, root) && existsSync(each))
    for (const each of found ? [found] : tried)
      if (isInside(each, root) && !isInside(each, folder) && !isInside(folder, each))
        this.outside.add(pathFrom(folder, each))
    if (!found && tried[0] && !isInside(tried[0], root)) throw outside
    if (!found) throw refusal('case-path.missing', { path: written })
    const real = realpathSync(found)
    if (!isInside(real, root)) throw outside
    if (HIDDEN.test(pathFrom(folder, real)) || AGENT_SETTINGS.test(path)) {
      throw refusal('case-path.hidden', { path: written })
    }
    return real
  }

  /** A fixture is stored with its run, which the user's git-ignored keys never are. */
  private holdsKeys(realPath: string): boolean {
    this.keyFiles ??= new Set(privateFilesOf(this.folder).flatMap((file) => (file.isIgnored ? [file.realPath] : [])))
    return this.keyFiles.has(realPath)
  }

  private hash(path: string): Hashes {
    const hash = this.hashes.get(path) ?? hashesOf(reading(path, () => readFileSync(path)))
    this.hashes.set(path, hash)
    return hash
  }

  /** A file keeps only its name in the workspace, unless the prompt gives its path. */
  fixture(written: Fixture, { prompt, followUps = [], source }: Case): Fixture {
    const { path, isProject } = written
    try {
      const real = this.locate(path, source?.file ?? '')
      if (isInside(this.folder, real)) throw refusal('case-path.has-skill', { path })
      const plain = posix.normalize(path.replaceAll('\\', '/')).replace(/\/$/, '')
      const isMentioned = !plain.startsWith('..') && [prompt, ...followUps].some((text) => text.includes(plain))
      const name = isProject ? '' : isMentioned ? plain : posix.basename(plain)
      if (HIDDEN.test(name) || name === '..') throw refusal('case-path.hidden-in-workspace', { path })
      const stats = statSync(real)
      if (isProject && !stats.isDirectory()) throw refusal('case-path.not-a-folder', { path })
      if (!stats.isFile() && !stats.isDirectory()) throw refusal('case-path.not-a-file', { path })
      const all = stats.isFile()
        ? [{ path: '', realPath: real, bytes: stats.size, executable: (stats.mode & 0o100) > 0 }]
        : listSkillFiles(real, real).files
      const kept = all.filter((file) =>
        isProject ? !NOT_OF_PROJECT.test(file.path) : !HIDDEN.test(file.path) && !AGENT_SETTINGS.test(file.path),
      )
      const keys = kept.find(({ realPath }) => this.holdsKeys(realPath))
      if (keys) throw refusal('case-path.has-keys', { path: pathFrom(this.folder, keys.realPath) })
      if (kept.reduce((sum, { bytes }) => sum + bytes, 0) > LIMITS.fixtureBytes) {
        throw refusal('case-path.too-large', { path, limit: LIMITS.fixtureBytes / 1024 ** 2 })
      }
      const files = kept.map((file) => ({
        name: posix.join(name, file.path),
        from: pathFrom(this.folder, file.realPath),
        ...this.hash(file.realPath),
        ...(file.executable && { executable: true }),
      }))
      return { ...written, files }
    } catch (error) {
      const { message, remedy } = problemOf(error)
      return { ...written, fault: sentences(message, remedy) }
    }
  }

  fixturesOf(each: Case): Fixture[] {
    const taken = new Map<string, string>()
    return (each.fixtures ?? []).map((written) => {
      const fixture = this.fixture(written, each)
      const clash = fixture.files.find(({ name, hash }) => (taken.get(name) ?? hash) !== hash)
      for (const { name, hash } of fixture.files) taken.set(name, hash)
      return clash
        ? {
            ...written,
            fault: phrase('case-path.same-name', { name: clash.name }),
          }
        : fixture
    })
  }
}
