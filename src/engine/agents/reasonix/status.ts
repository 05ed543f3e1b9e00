// Reasonix retries a 429 or a 5xx of the conversation for ten minutes, and never tells which it is. A subagent gives up
// after four tries, and then does. So once a request has failed twice, the extension starts one on a tiny task.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { stringify } from 'smol-toml'
import type { Environment } from '../../process/environment'
import { unshimmed } from '../../process/shims'
import type { Cli, Place, Wanted } from '../agent'
import { writePrivately } from '../channels'
import { lend } from '../own-home'
import { ownFolder, variablesForHome } from './home'
import { userFolder, type Config } from './settings'

const NAME = 'skillwalk-status'
// Not translated: a prompt for the model.
const PROFILE = `---\nname: ${NAME}\ndescription: Status\nrunAs: subagent\nallowed-tools: ls\n---\nReply OK.\n`

/** Its home has the user's providers and nothing else of theirs. Returns the variable that tells the extension of it. */
export function prepareStatusCheck(cli: Cli, user: Config, { model }: Wanted, place: Place): Environment {
  const home = join(ownFolder(place), 'status')
  const [skill, workspace] = [join(home, 'skills', NAME), join(home, 'workspace')]
  for (const folder of [skill, join(workspace, '.git')]) mkdirSync(folder, { recursive: true })
  lend(userFolder(cli.env), home, ['.env'])
  writePrivately(skill, 'SKILL.md', PROFILE)
  const { config_version, default_model, providers, network } = user
  const config = { config_version, default_model, providers, network, environment: { enabled: false } }
  writePrivately(home, 'config.toml', stringify({ ...config, permissions: { deny: ['ls'] } }, { numbersAsFloat: true }))
  const options = ['--max-steps=1', `--dir=${workspace}`, ...(model ? [`--model=${model}`] : [])]
  const [program, args] = unshimmed(cli.path, ['subagent', 'try', NAME, ...options, NAME], cli.env)
  return { SKILLWALK_STATUS_CHECK: JSON.stringify({ program, args, env: variablesForHome(home) }) }
}
