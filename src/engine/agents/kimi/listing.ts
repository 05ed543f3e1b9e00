// What Kimi Code offers its model. It has no command that says so, but it writes its system prompt down before a turn.
import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { z } from 'zod'
import { parseJson } from '../../../domain/model/json'
import { Refusal } from '../../../messages/problem'
import type { Cli, Place, StagedSkill, Wanted } from '../agent'
import { ask } from '../ask'
import { noLogin } from '../failures'
import type { Entry } from '../skill-list'
import { entriesOf } from '../user-files'
import { makeHome, ownFolder, skillFolders, writeConfig } from './home'

// Not translated: it is matched in the system prompt.
const MARK = 'Current available skills:'
const ENTRY = /^- (.+?): ([^]*?)\n {2}Path: (.+)/gm
/** How it says, as it exits, that it has nothing to log in with. */
export const NO_LOGIN =
  /^error: failed to run prompt: .*(No model configured|no credential|no provider configured|login|is not set).*/im

const Bound = z.object({ type: z.literal('profile.bind'), systemPrompt: z.string() })

export function entriesIn(prompt: string): Entry[] {
  const list = prompt.includes(MARK) ? prompt.slice(prompt.lastIndexOf(MARK)) : ''
  return [...list.matchAll(ENTRY)].map(([text, name = '', description = '', file]) => ({
    ...{ name, description, text, file },
  }))
}

/** Its own folder holds one conversation. That has a log, and so has each of its subagents. */
export function logsOf(place: Place): Record<'main' | 'subagents', string[]> {
  const within = (folder: string, start: string): string[] =>
    entriesOf(folder).filter((path) => basename(path).startsWith(start))
  const sessions = within(join(ownFolder(place), 'sessions'), 'wd_').flatMap((folder) => within(folder, 'session_'))
  const agents = Object.groupBy(
    sessions.flatMap((folder) => entriesOf(join(folder, 'agents'))),
    (folder) => (basename(folder) === 'main' ? 'main' : 'subagents'),
  )
  const logs = (folders: readonly string[] = []): string[] => folders.map((folder) => join(folder, 'wire.jsonl'))
  return { main: logs(agents.main), subagents: logs(agents.subagents) }
}

export const argumentsFor = ({ model }: Wanted, skills: readonly string[]): string[] => [
  ...skills.map((folder) => `--skills-dir=${folder}`),
  ...(model ? [`--model=${model}`] : []),
]

/** A hook refuses the prompt, so no model is asked. */
export function listSkills(cli: Cli, wanted: Wanted, skill: StagedSkill, signal: AbortSignal): Promise<Entry[]> {
  const env = makeHome(cli.env, wanted, skill)
  writeConfig(cli.env, { ...wanted, kind: 'clean' }, skill, [{ event: 'UserPromptSubmit', command: 'exit 2' }])
  // Not translated: a prompt that no model gets.
  const args = [...argumentsFor(wanted, skillFolders(cli.env, wanted, skill)), '--prompt=Hello']
  return ask(cli, { args, env }, skill, signal, (_, stderr) => {
    const lines = logsOf(skill).main.flatMap((path) => readFileSync(path, 'utf8').split('\n'))
    const [prompt] = lines.flatMap((line) => Bound.safeParse(parseJson(line)).data?.systemPrompt ?? [])
    const [said] = NO_LOGIN.exec(stderr) ?? []
    // Live, it would only say so on its screen.
    if (said && (wanted.isLive || prompt === undefined)) throw new Refusal(noLogin(cli, said))
    return prompt === undefined ? undefined : entriesIn(prompt)
  })
}
