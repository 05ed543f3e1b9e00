import {
  appendFileSync,
  copyFileSync,
  cpSync,
  existsSync,
  linkSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs'
import { rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { CliAgentId } from '../../domain/model/agent'
import { isWindows } from '../process/windows'
import type { Place } from './agent'
import { entriesOf, installedSkills } from './user-files'

/** Windows lets only an administrator make a symbolic link, but anyone a junction or a hard link. */
function link(target: string, path: string): void {
  if (!isWindows()) return symlinkSync(target, path)
  if (statSync(target).isFile()) return linkSync(target, path)
  try {
    symlinkSync(target, path, 'junction')
  } catch {
    // Only NTFS on a local drive has junctions.
    cpSync(target, path, { recursive: true, dereference: true })
  }
}

/** Makes these paths of the user's folder show in an agent's own, without opening them. One that is absent is skipped. */
export function lend(from: string, to: string, paths: readonly string[], give = link): void {
  for (const path of paths.filter((each) => existsSync(join(from, each)) && !existsSync(join(to, each)))) {
    mkdirSync(dirname(join(to, path)), { recursive: true })
    give(join(from, path), join(to, path))
  }
}

/** For lent files that an agent renews by putting a new one in the link's place. The user gets it, and lends it again. */
export function giveBack(from: string, to: string, paths: readonly string[]): void {
  for (const path of paths) {
    const [theirs, ours] = [from, to].map((folder) => statSync(join(folder, path), { throwIfNoEntry: false }))
    if (!theirs || !ours || theirs.ino === ours.ino) continue
    // On Windows the link is a hard one, which keeps the old file once another attempt has given a new one back.
    if (ours.mtimeMs > theirs.mtimeMs) {
      const target = realpathSync(join(from, path))
      copyFileSync(join(to, path), `${target}.${process.pid}`)
      renameSync(`${target}.${process.pid}`, target)
    }
    rmSync(join(to, path))
    lend(from, to, [path])
  }
}

export function namesIn(folder: string): string[] {
  return entriesOf(folder).map((path) => basename(path))
}

export function tracesFile({ scratch }: Pick<Place, 'scratch'>): string {
  return join(scratch, 'traces.jsonl')
}

/** Call it before the agent starts, so that what it leaves at `path` goes with the place, after a crash too. */
export function expectTraces(place: Place, agent: CliAgentId, path: string): void {
  appendFileSync(tracesFile(place), `${JSON.stringify({ agent, path })}\n`)
}

export async function remove(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true, maxRetries: 3 })
}

/** Removes the folder's entries that have this text in their names. */
export async function removeNamed(folder: string, text: string): Promise<void> {
  for (const name of namesIn(folder)) if (name.includes(text)) await remove(join(folder, name))
}

/** The names in a folder of skills, less the copies of one skill. For some agents a lone Markdown file is a skill too. */
export function namesBesides(root: string, skillName: string): string[] {
  const copies = [`${skillName}.md`, ...installedSkills([root], skillName).namesakes.map((path) => basename(path))]
  return namesIn(root).filter((name) => !copies.includes(name))
}
