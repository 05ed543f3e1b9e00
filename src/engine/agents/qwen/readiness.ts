// What keeps Qwen Code from being followed, and can be known before it starts.
import { refusal, Refusal } from '../../../messages/problem'
import type { Environment } from '../../process/environment'
import type { Cli, Wanted } from '../agent'
import { noLogin } from '../failures'
import { loadedVariables, systemSettings, userSettings } from './user'

// Not translated: it stands for the agent's own words.
const NO_OAUTH = 'Qwen OAuth free tier was discontinued on 2026-04-15. Run /auth to switch to another provider.'
const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max']

export function requireReady(cli: Cli, { kind, effort }: Wanted): void {
  const { name, env } = cli
  const [user, system] = [userSettings(env), systemSettings(env)]
  const variables = Object.assign({}, ...loadedVariables(env).toReversed(), env) as Environment
  // It would pass over any other in silence.
  if (effort && !EFFORTS.includes(effort))
    throw refusal('agent.unknown-effort', { name, effort, efforts: EFFORTS.join(', ') })
  // Under `mine`, turning ours on would turn on those of the user's extensions too.
  if (system.disableAllHooks === true || (user.disableAllHooks === true && kind === 'mine'))
    throw refusal('agent.hooks-off', { name, setting: 'disableAllHooks', isManaged: system.disableAllHooks === true })
  // A sandbox would get neither the attempt's variables nor its files.
  const sandbox: unknown = variables.QWEN_SANDBOX || (system.tools.sandbox ?? user.tools.sandbox ?? user.sandbox)
  if (sandbox && sandbox !== 'false' && sandbox !== '0')
    throw refusal('agent.own-sandbox', { name, setting: variables.QWEN_SANDBOX ? 'QWEN_SANDBOX' : 'tools.sandbox' })
  if (system.tools.executionSandbox ?? user.tools.executionSandbox)
    throw refusal('agent.own-sandbox', { name, setting: 'tools.executionSandbox' })
  // It would start to sign in, with an account that no longer serves any model.
  const login = system.security.auth.selectedType ?? user.security.auth.selectedType ?? user.selectedAuthType
  if (login ? login === 'qwen-oauth' : variables.QWEN_OAUTH) throw new Refusal(noLogin(cli, NO_OAUTH))
}
