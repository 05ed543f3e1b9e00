// What would keep Gemini from taking a prompt, and that it tells no channel of.
import { z } from 'zod'
import { refusal, Refusal } from '../../../messages/problem'
import type { Environment } from '../../process/environment'
import { findProgram } from '../../process/programs'
import { isWindows } from '../../process/windows'
import type { Cli, Place } from '../agent'
import { ask, type Question } from '../ask'
import { noLogin } from '../failures'
import { loadedVariables, userHome } from './home'
import { userSettings } from './settings'

const NO_AUTH = /auth method|must specify the GEMINI_API_KEY/i

/** Its hooks run in bash too, so without it no turn could be followed. Windows always has PowerShell. */
export function requireShell(cli: Cli): void {
  if (isWindows() || findProgram('bash', cli.env)) return
  throw refusal('gemini.no-bash')
}

/** That sandbox has neither this machine's loopback nor the folder of the mocked commands. */
export function refuseOwnSandbox(cli: Cli): void {
  const variables: Environment = Object.assign({}, ...loadedVariables(cli), cli.env) as Environment
  const sandbox: unknown = variables.GEMINI_SANDBOX || userSettings(userHome(cli)).tools.sandbox
  const { enabled = sandbox } = z.object({ enabled: z.boolean().default(false) }).safeParse(sandbox).data ?? {}
  if (enabled && enabled !== 'false' && enabled !== '0') throw refusal('mock.gemini-sandbox')
}

/** Live, it would sit at its sign-in screen. A key may be in the keychain, so it is asked, with no prompt. */
export async function requireLogin(cli: Cli, env: Question['env'], place: Place, signal: AbortSignal): Promise<void> {
  const { selectedType = 'gemini-api-key' } = userSettings(userHome(cli)).security.auth
  const hasKey = [cli.env, ...loadedVariables(cli)].some((each) => 'GEMINI_API_KEY' in each)
  if (hasKey || selectedType !== 'gemini-api-key') return
  const said = await ask(cli, { args: [], env }, place, signal, (_, stderr) => stderr)
  const complaint = said.split('\n').find((line) => NO_AUTH.test(line))
  if (complaint) throw new Refusal(noLogin(cli, complaint))
}
