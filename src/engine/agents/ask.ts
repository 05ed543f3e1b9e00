import { mkdtemp, open, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { Refusal } from '../../messages/problem'
import { clip, oneLine } from '../../domain/model/words'
import { execute, type Options } from '../process/execute'
import { unshimmed } from '../process/shims'
import type { Cli, Launch, Place } from './agent'
import { noShellIn, refusalOf } from './failures'

const ASK_SECONDS = 60

export type Question = Pick<Launch, 'args' | 'env'>

export function askingOptions({ env }: Question, { workspace }: Place, signal: AbortSignal): Options {
  const ending = { timeout: ASK_SECONDS * 1000, cancelSignal: signal, killDescendants: true }
  return { cwd: workspace, env, extendEnv: false, ...ending }
}

export function noAnswer(cli: Cli, result: { timedOut: boolean; stderr?: unknown; exitCode?: number }): Refusal {
  const said = typeof result.stderr === 'string' ? result.stderr : ''
  const shellFault = noShellIn(cli, said)
  if (shellFault) return refusalOf(shellFault)
  const cause = result.timedOut ? `no answer in ${ASK_SECONDS} seconds` : said || `exit code ${result.exitCode}`
  return new Refusal({
    message: `${cli.name} ${cli.version} did not list its skills: ${clip(oneLine(cause), 300)}`,
    remedy: `Check that ${cli.name} starts in a terminal, and update it if it is old.`,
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
