// Headless, Kimi Code allows every call and ignores its own rules, so a hook of ours decides on each.
import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { RUNNERS } from '../../paths'
import type { Environment } from '../../process/environment'
import { findNode } from '../../process/programs'
import { isWindows } from '../../process/windows'
import type { Cli, Request, Wanted } from '../agent'
import { writePrivately } from '../channels'
import { scriptCommands, windowsCommands } from '../script-commands'
import { entriesOf } from '../user-files'
import { ownFolder, type Hook } from './home'
import { userConfig } from './settings'

const RUNNER = 'kimi-guard.mjs'
/** They touch nothing outside the conversation, or call tools that are guarded in their turn. */
const HARMLESS = [
  ...['Skill', 'Agent', 'AgentSwarm', 'TodoList', 'SetTodoList', 'TaskList', 'TaskOutput', 'TaskStop', 'WaitFor'],
  ...['GetGoal', 'CronList', 'select_tools', 'mcp__.*'],
]
const WEB = ['FetchURL', 'WebSearch']
/** A hook that is out of time allows the call, so it gets the most that there is. */
const HOOK_SECONDS = 600

const Rule = z.object({
  ...{ decision: z.string().optional(), tool: z.string().optional() },
  ...{ match: z.string().optional(), pattern: z.string().optional() },
})
const Rules = z.union([z.array(Rule), Rule.transform((rule) => [rule])]).catch([])
const Permission = z.object({ rules: Rules, deny: Rules, ask: Rules }).catch({ rules: [], deny: [], ask: [] })

/** The user's rules that forbid or ask, as a tool's name and a pattern for what it is called on. */
function forbidden(env: Environment): { tool: string; subject: string }[] {
  const { rules, deny, ask } = Permission.parse(userConfig(env).permission)
  return [...rules.filter(({ decision }) => decision !== 'allow'), ...deny, ...ask].map(({ tool, match, pattern }) => {
    if (tool) return { tool, subject: match ?? pattern ?? '' }
    const [, name = '', subject = ''] = /^([^(]*)(?:\(([^]*)\))?$/.exec(pattern?.trim() ?? '') ?? []
    return { tool: name, subject }
  })
}

/** How a hook's shell, which on Windows is cmd, gets a path with any characters in it. */
export const variable = (name: string): string => (isWindows() ? `"%${name}%"` : `"$${name}"`)

/** `skills` are the folders that it takes skills from. */
export function guardFor(
  cli: Cli,
  { allowsCommands, hasNoTools }: Wanted,
  { skill, mocks }: Request,
  skills: readonly string[],
): { hook: Hook; env: Environment } {
  const home = ownFolder(skill)
  const rules = forbidden(cli.env)
  const free = `(${[...HARMLESS, ...(allowsCommands ? WEB : [])].join('|')})$`
  const commands = [...scriptCommands(skill), ...windowsCommands(skill), ...(mocks?.shell?.commands ?? [])]
  copyFileSync(join(RUNNERS, RUNNER), join(home, RUNNER))
  writePrivately(home, 'guard.json', {
    ...{ workspace: skill.workspace, free: `^${free}`, commands: allowsCommands ? null : commands },
    forbidden: hasNoTools ? [{ tool: '*', subject: '' }] : rules,
    // It saves a long output in its session's folder, for the model to read.
    readable: [skill.workspace, ...skills.flatMap(entriesOf), join(home, 'sessions'), join(home, 'plugins')],
  })
  const node = findNode(cli.env)
  // Kimi Code's own build needs no Node. It runs a script too, though it is slow to start.
  const run = node ? variable('SKILLWALK_NODE') : `${variable('SKILLWALK_NODE')} __plugin_run_node`
  return {
    hook: {
      ...{ event: 'PreToolUse', timeout: HOOK_SECONDS },
      ...(rules.length === 0 && !hasNoTools && { matcher: `^(?!${free})` }),
      // Any other exit code would allow the call.
      command: `${run} ${variable('SKILLWALK_GUARD')} || exit 2`,
    },
    env: { SKILLWALK_NODE: node ?? cli.path, SKILLWALK_GUARD: join(home, RUNNER), KIMI_PLUGIN_ROOT: home },
  }
}
