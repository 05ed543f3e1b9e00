import { existsSync } from 'node:fs'
import { basename, isAbsolute, join } from 'node:path'
import { setImmediate as breathe } from 'node:timers/promises'
import { keyOf } from '../../domain/model/key'
import type { Pin } from '../../domain/model/plan'
import type { Problem } from '../../domain/model/problem'
import { placeOf, type PinnedFiles } from '../../domain/model/target'
import type { Digest } from '../../domain/results/digest'
import { isMisroute } from '../../domain/results/routing'
import { problem } from '../../messages/phrase'
import { problemOf } from '../../messages/problem'
import { PROFILES } from '../agents/profiles'
import { hashOf } from '../files/hash'
import { once } from '../files/read-once'
import { readBytes, readText } from '../files/text'
import { pathFrom } from '../paths'
import { findSkills, SKILL_FILE } from '../skills/discovery'
import { parseSkillText, textField } from '../skills/front-matter'
import { revisionOf, type Snapshot, type SnapshotFile } from '../skills/revision'
import { nameOf } from '../skills/source'

/** A skill as an agent sees it before any load. */
export interface Described {
  readonly description: string
  /** A hash of all that decides which prompts it takes. */
  readonly triggering: string
}

export interface Member extends Described {
  readonly folder: string
  /** From the library's root. */
  readonly path: string
  readonly name: string
  readonly files: readonly SnapshotFile[]
}

export interface Absentee extends Pick<Member, 'folder' | 'path' | 'name'> {
  readonly problem: Problem
  /** A member has its name and its description, so nothing goes untested. */
  readonly isCopy: boolean
}

/** The skills of a library that can be installed together. */
export interface Roster {
  readonly root: string
  readonly members: readonly Member[]
  readonly absentees: readonly Absentee[]
  /** It changes with any member's description, and with no edit to instructions or scripts. */
  readonly key: string
}

/** All that an agent reads of a skill before it loads it. */
export const LISTED_FILES = [SKILL_FILE, ...PROFILES.flatMap(({ skillFile }) => skillFile?.path ?? [])]
const SKILLS_BETWEEN_BREATHS = 50

export function describe(files: readonly SnapshotFile[], folder: string): Described & { readonly name: string } {
  const content = readText(SKILL_FILE, files.find(({ path }) => path === SKILL_FILE)?.content ?? Buffer.of())
  const text = parseSkillText(content)
  return {
    name: nameOf(folder, text),
    description: textField(text, 'description') ?? '',
    // An agent may still make something of front matter that has no fields for us.
    triggering: text.fault ? keyOf(content) : revisionOf(text, files).triggering,
  }
}

function memberAt(folder: string, path: string): Member {
  const files = LISTED_FILES.filter((each) => each === SKILL_FILE || existsSync(join(folder, each))).map((each) => {
    const content = readBytes(join(folder, each))
    return { path: each, executable: false, hash: hashOf(content), content }
  })
  return { folder, path, files, ...describe(files, folder) }
}

export async function readRoster(given: string): Promise<Roster> {
  const { root, skills } = await findSkills(given)
  // In lower case, since Windows and macOS would give two such names one folder.
  const members = new Map<string, Member>()
  const absentees: Absentee[] = []
  for (const [index, folder] of skills.entries()) {
    if (index % SKILLS_BETWEEN_BREATHS === 0) await breathe()
    const path = pathFrom(root, folder) || '.'
    try {
      const member = memberAt(folder, path)
      const { name } = member
      const first = members.get(name.toLowerCase())
      if (!first) members.set(name.toLowerCase(), member)
      else {
        const isCopy = first.triggering === member.triggering
        const why = problem('routing.same-name', { name, path, first: first.path, isCopy })
        absentees.push({ folder, path, name, isCopy, problem: why })
      }
    } catch (error) {
      const { message: cause, remedy } = problemOf(error)
      const why = { ...problem('routing.unreadable', { path, cause }), remedy }
      absentees.push({ folder, path, name: basename(folder), isCopy: false, problem: why })
    }
  }
  const all = [...members.values()]
  const key = keyOf(all.map(({ name, triggering }) => `${name} ${triggering}`).sort())
  return { root, members: all, absentees, key }
}

/** All the members as one stored revision, with a folder for each. A list of them in every attempt would grow with the square. */
export function snapshotOfRoster({ root, members, key }: Roster): Snapshot {
  const files = members.flatMap(({ name, files: own }) =>
    own.map((each) => ({ ...each, path: `${name}/${each.path}` })),
  )
  const id = hashOf(JSON.stringify(files.map(({ path, hash }) => [path, hash])))
  const revision = { id, version: null, triggering: hashOf(key), instructions: id, files: id }
  return { name: basename(root), revision, files }
}

/** By name: the members that such a revision holds. */
export function describedIn(copies: ReadonlyMap<string, readonly SnapshotFile[]>): Map<string, Described> {
  return new Map([...copies].map(([name, files]) => [name, describe(files, name)]))
}

export function pinOf({ root, key }: Roster, folder: string): Pin {
  return { kind: 'library', name: basename(root), hash: key, from: pathFrom(folder, root) || '.' }
}

/** The key that each library has now. Only a skill that has been misrouted needs to know, which spares the rest a walk. */
export async function readLibraries(folder: string, digests: readonly Digest[]): Promise<PinnedFiles> {
  const missed = digests.filter(isMisroute)
  const pins = missed.flatMap(({ target }) => target.pins).filter(({ kind }) => kind === 'library')
  const found: Record<string, string> = {}
  for (const [place, { from }] of new Map(pins.map((pin) => [placeOf(pin), pin]))) {
    if (from === null || isAbsolute(from)) continue
    const root = join(folder, from)
    const roster = await once(`roster ${root}`, () => readRoster(root).catch(() => null))
    if (roster) found[place] = roster.key
  }
  return found
}
