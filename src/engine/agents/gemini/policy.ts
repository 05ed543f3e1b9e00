import type { Request, StagedSkill, Wanted } from '../agent'
import { literal } from '../grants'
import { HIDING, scriptCommands, windowsCommands } from '../script-commands'
import { toml } from '../toml'
import { guardsOf, type Extension } from './extensions'
import { rulesOf } from './grants'

/** Headless, a tool that needs consent is not even offered, `activate_skill` among them. */
function headlessRules({ allowsCommands, hasNoTools }: Wanted, skill: StagedSkill): object[] {
  if (hasNoTools) return [{ toolName: '*', decision: 'deny', priority: 999 }]
  const rules = [
    { toolName: ['activate_skill', 'write_file', 'replace'], decision: 'allow' },
    {
      toolName: 'run_shell_command',
      decision: 'allow',
      ...(!allowsCommands && { commandPrefix: [...scriptCommands(skill), ...windowsCommands(skill)] }),
    },
    { toolName: ['google_web_search', 'web_fetch'], decision: allowsCommands ? 'allow' : 'deny' },
    // On leaving it, Gemini would allow everything.
    { toolName: 'enter_plan_mode', decision: 'deny' },
  ]
  const hidden = { toolName: 'run_shell_command', argsPattern: HIDING.map(literal).join('|'), decision: 'deny' }
  // The lowest priorities, so that the user's own rules come first.
  return [...rules.map((rule) => ({ ...rule, priority: 0 })), ...(allowsCommands ? [] : [{ ...hidden, priority: 1 }])]
}

/** An extension's guards are repeated here: `clean` hides it, and our rules would outrank it. */
export function policyFor(
  wanted: Wanted & Pick<Request, 'grants' | 'mocks'>,
  skill: StagedSkill,
  extensions: readonly Extension[],
  isHeadless: boolean,
): string {
  const guards = extensions.flatMap(guardsOf).map((rule) => ({ ...rule, priority: 1 }))
  const granted = (wanted.grants ?? [])
    .flatMap((grant) => rulesOf(grant, skill))
    .map((rule) => ({ ...rule, decision: 'allow', priority: 0 }))
  const { servers = {}, shell } = wanted.mocks ?? {}
  const mocked = [
    ...Object.keys(servers).map((mcpName) => ({ mcpName, toolName: '*' })),
    ...(shell ? [{ toolName: 'run_shell_command', commandPrefix: shell.commands }] : []),
  ].map((rule) => ({ ...rule, decision: 'allow', priority: 0 }))
  return `rule = ${toml([...guards, ...mocked, ...(isHeadless ? headlessRules(wanted, skill) : granted)])}\n`
}
