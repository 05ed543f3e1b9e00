import { existsSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join, resolve } from 'node:path'
import { keyOf } from '../../domain/model/key'
import { LIMITS } from '../../domain/model/limits'
import type { Pin, SetupChoice } from '../../domain/model/plan'
import { placeOf, targetOf, type DeclaredTarget, type PinnedFiles, type WrittenTarget } from '../../domain/model/target'
import { problemOf, refusal } from '../../messages/problem'
import { mapServers, readMcpFile } from '../agents/mcp'
import { PROFILES } from '../agents/profiles'
import { hashOf, lfHashOf } from '../files/hash'
import { readBytes, readText } from '../files/text'
import { isInside, pathFrom } from '../paths'
import { SKILL_FILE } from '../skills/discovery'
import { parseSkillText } from '../skills/front-matter'
import { revisionOf } from '../skills/revision'
import { skillNameAt } from '../skills/source'

function smallFile(path: string): Buffer | null {
  const stats = statSync(path, { throwIfNoEntry: false })
  return stats?.isFile() && stats.size <= LIMITS.textFileBytes ? readBytes(path) : null
}

function fileHash(path: string): string | null {
  const content = smallFile(path)
  return content && (lfHashOf(content) ?? hashOf(content))
}

/** What the servers are, with the mocks that they run. Their variables and headers are left out: a new key is no change. */
function serversHash(path: string): string {
  const contentOf = (arg: string): string =>
    (/\.\w+$/.test(arg) && arg.length < 250 && fileHash(resolve(dirname(path), arg))) || arg
  const servers = mapServers(readMcpFile(path), (server) =>
    'url' in server ? server.url : [basename(server.command), ...server.args.map(contentOf)],
  )
  return keyOf(Object.entries(servers).sort(([a], [b]) => (a < b ? -1 : 1)))
}

export function readRule(path: string): string {
  const rule = readText(path)
  if (rule.length <= LIMITS.noteCharacters) return rule
  throw refusal('planning.rule-too-long', { path, limit: LIMITS.noteCharacters })
}

/** A library is no one file: `routing/roster.ts` reads it. */
type FileKind = Exclude<Pin['kind'], 'library'>

/** Each throws a Refusal for a file that cannot be read. */
const READERS: Record<FileKind, (path: string) => Pick<Pin, 'name' | 'hash'>> = {
  neighbour(path) {
    const text = parseSkillText(readText(join(path, SKILL_FILE)))
    // Its front matter decides which prompts it takes, with any file that an agent reads beside that.
    const files = PROFILES.flatMap(({ skillFile }) => {
      const content = skillFile && smallFile(join(path, skillFile.path))
      return content ? [{ path: skillFile.path, hash: hashOf(content), content }] : []
    })
    return { name: skillNameAt(path), hash: revisionOf(text, files).triggering }
  },
  rule: (path) => ({ name: basename(path), hash: keyOf(readRule(path)) }),
  mcp: (path) => ({ name: basename(path), hash: serversHash(path) }),
}

/** What a set-up stages beside the skill in `folder`, as it is on disk now. */
export function pinsOf(folder: string, { neighbours, rule, ruleFile, mcpFile }: SetupChoice): Pin[] {
  function pin(kind: FileKind, path: string): Pin {
    // A path that spelled out the home folder would be masked in a record, and lead nowhere.
    const isOfHome = isInside(path, homedir()) && !isInside(folder, homedir())
    const from = isOfHome ? `~/${pathFrom(homedir(), path)}` : pathFrom(folder, path)
    if (!existsSync(path)) throw refusal('planning.path-missing', { path: from })
    return { kind, ...READERS[kind](path), from }
  }
  return [
    ...neighbours.map((path) => pin('neighbour', path)),
    ...(!rule
      ? []
      : [ruleFile ? pin('rule', ruleFile) : ({ kind: 'rule', name: '', hash: keyOf(rule), from: null } as const)]),
    ...(mcpFile ? [pin('mcp', mcpFile)] : []),
  ]
}

/** What the files behind these pins hold now. It only reads, and never on another drive or host, whatever a record names. */
export function readPinned(folder: string, pins: readonly Pin[]): PinnedFiles {
  const found = [...new Map(pins.map((pin) => [placeOf(pin), pin]))].flatMap(([place, { kind, from }]) => {
    try {
      if (kind === 'library' || from === null || isAbsolute(from)) return []
      const path = from.startsWith('~/') ? join(homedir(), from.slice(2)) : join(folder, from)
      return [[place, READERS[kind](path).hash] as const]
    } catch {
      return []
    }
  })
  return Object.fromEntries(found)
}

/** An entry of `targets`, with what its files hold now. */
function declaredTarget(folder: string, written: WrittenTarget): DeclaredTarget {
  const agent = { agent: written.agent, model: written.model ?? null, effort: written.effort ?? null }
  const at = (path: string | undefined): string | null => (path ? resolve(folder, path) : null)
  const unread: SetupChoice = {
    kind: written.setup ?? 'clean',
    neighbours: (written.with ?? []).map((path) => resolve(folder, path)),
    ...{ rule: '', ruleFile: at(written.rule), mcpFile: at(written.mcp) },
    sendsDescriptions: written.send_descriptions ?? false,
    allowsCommands: written.allow_commands ?? false,
    allowsUnconfined: written.run_unconfined ?? false,
  }
  try {
    const setup = { ...unread, rule: unread.ruleFile ? readRule(unread.ruleFile) : '' }
    return { written, agent, setup, problem: null, target: targetOf({ agent, setup }, pinsOf(folder, setup)) }
  } catch (error) {
    const pins = [{ kind: 'rule', name: '', hash: keyOf(written), from: null } as const]
    return {
      written,
      agent,
      setup: unread,
      problem: problemOf(error),
      target: targetOf({ agent, setup: unread }, pins),
    }
  }
}

/** Each once, in the order in which they are written. */
export function declaredTargets(folder: string, written: readonly WrittenTarget[] = []): DeclaredTarget[] {
  const all = written.map((each) => declaredTarget(folder, each))
  return all.filter(({ target }, index) => all.findIndex((each) => each.target.key === target.key) === index)
}
