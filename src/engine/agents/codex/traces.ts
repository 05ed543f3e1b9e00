import { open, readFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { namesIn, remove, removeNamed } from '../own-home'
import { headOf } from './home'

const OF_A_THREAD = ['shell_snapshots', 'thread-writer-locks', 'tui-thread-reference-capabilities']
const THREAD = /([\da-f-]{36})\.jsonl$/

/** The lines are overwritten where they lie, since a Codex of the user's may be adding one. */
async function blankLines(path: string, thread: string): Promise<void> {
  const content = await readFile(path, 'latin1').catch(() => '')
  for (const { 0: line, index } of content.matchAll(new RegExp(`^.*${thread}.*$`, 'gm'))) {
    const file = await open(path, 'r+')
    await file.write(' '.repeat(line.length), index).finally(() => file.close())
  }
}

async function forgetThreads(day: string, tag: string): Promise<void> {
  const home = join(day, '../../../..')
  await remove(join(home, `skillwalk-${tag}.config.toml`))
  for (const name of namesIn(day)) {
    const thread = THREAD.exec(name)?.[1]
    if (!thread || !/"cwd":"(.*?)"/.exec(headOf(join(day, name)))?.[1]?.includes(tag)) continue
    await blankLines(join(home, 'session_index.jsonl'), thread)
    for (const folder of OF_A_THREAD) await removeNamed(join(home, folder), thread)
    await remove(join(day, name))
  }
}

/** `path` is the `tmp` in which our home was made, or a day's rollouts in the user's home if that was borrowed. */
export async function forget(path: string, tag: string): Promise<void> {
  await (basename(path) === 'tmp' ? removeNamed(path, tag) : forgetThreads(path, tag))
}
