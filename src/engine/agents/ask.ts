import { mkdtemp, open, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { Refusal, refusal } from '../../messages/problem'
import { clip, oneLine } from '../../domain/model/words'
import { execute, type Options } from '../process/execute'
import { unshimmed } from '../process/shims'
import type { Cli, Launch, Place } from './agent'
import { noShellIn } from './failures'

const ASK_SECONDS = 60

export type Question = Pick<Launch, 'args' | 'env'>

export function askingOptions({ env }: Question, { workspace }: Place, signal: AbortSignal): Options {
  const ending = { timeout: ASK_SECONDS * 1000, cancelSignal: signal, killDescendants: true }
  return { cwd: workspace, env, extendEnv: false, ...ending }
}

export function noAnswer(cli: Cli, result: { timedOut: boolean; stderr?: unknown; exitCode?: number }): Refusal {
  const said = typeof result.stderr === 'string' ? result.stderr : ''
  const shellFault = noShellIn(cli, said)
  if (shellFault) return new Refusal(shellFault)
  return refusal('agent.no-skill-list', {
    name: cli.name,
    version: cli.version,
    isTimedOut: result.timedOut,
    seconds: ASK_SECONDS,
    exitCode: result.exitCode ?? '?',
    isSilent: said === '',
    said: clip(oneLine(said), 300),
  })
}

/** Runs a command of the agent's that makes no model call. `read` gives undefined for output that it cannot use. */
export async function ask<Answer>(
  cli: Cli,
  question: Question & Pick<Launch, 'input'>,
  place: Place,
  signal: AbortSignal,
  read: (stdout: string, stderr: string) => Answer | undefined,
): Promise<Answer> {
  const command = unshimmed(cli.path, question.args, cli.env)
  // To a file, since OpenCode exits before a pipe has taken a long answer.
  const path = join(await mkdtemp(join(place.scratch, 'asked-')), 'stdout')
  const file = await open(path, 'w')
  // Its types list only the first few descriptors.
  const options = { ...askingOptions(question, place, signal), input: question.input ?? '', stdout: file.fd as 9 }
  const result = await execute(...command, options).finally(() => file.close())
  const stdout = await readFile(path, 'utf8').finally(() => rm(path))
  signal.throwIfAborted()
  const answer = read(stdout, result.stderr)
  if (answer === undefined) throw noAnswer(cli, result)
  return answer
}
