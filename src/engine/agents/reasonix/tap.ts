// Skillwalk's extension for Reasonix, which alone tells what the model was sent. Its session log is compressed, and a
// hook on tools makes every subagent wait for ever.
import { copyFileSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { AGENT_NAMES } from '../../../domain/model/agent'
import { refusal } from '../../../messages/problem'
import { RUNNERS } from '../../paths'
import type { Environment } from '../../process/environment'
import { findNode } from '../../process/programs'
import { writePrivately } from '../channels'

const RUNNER = 'reasonix-tap.mjs'
const INTERCEPTS = [
  ...['input.receive', 'provider.request', 'provider.response'],
  ...['tool.before', 'tool.after', 'frontend.event'],
]
const MARK = '\u2060'

/** The extension takes the marks off again. Between them, a leading `!`, `#` or `/` is no command. */
export const marked = (text: string): string => `${MARK}${text} ${MARK}`

function nodeFor(env: Environment): string {
  const node = findNode(env)
  if (!node) throw refusal('agent.needs-node', { name: AGENT_NAMES.reasonix })
  return node
}

/** Returns its entry in the list of installed packages. */
export function installTap(home: string, env: Environment): object {
  const root = join(home, 'tap')
  mkdirSync(root, { recursive: true })
  copyFileSync(join(RUNNERS, RUNNER), join(root, RUNNER))
  const command = { command: nodeFor(env), args: [join(root, RUNNER)] }
  writePrivately(root, 'reasonix-plugin.json', {
    ...{ apiVersion: 'reasonix.io/plugin/v2', name: 'skillwalk', version: '1.0.0' },
    runtime: { ...command, required: true, intercepts: INTERCEPTS, capabilities: ['interceptors'] },
  })
  return { name: 'skillwalk', root, enabled: true }
}
