// The hooks that follow an attempt, and that refuse what no rule of Qwen Code's can describe.
import { escaped } from '../../../domain/judge/expectations/text'
import type { Environment } from '../../process/environment'
import { isWindows } from '../../process/windows'
import type { StagedSkill } from '../agent'
import { GUARD, TAP } from '../channels'
import type { Terms } from './permissions'
import { SHELL, WRITERS } from './tools'

const COMMAND = TAP[0]?.hooks[0]?.command ?? ''
/** It fills in each `$NAME` in its settings before a shell sees it, so the command comes through a variable. */
export const HOOK_VARIABLES: Environment = { SKILLWALK_TAP: COMMAND, SKILLWALK_GUARD: GUARD }
// Not translated: a shell command.
const tap = (): object => ({ type: 'command', command: isWindows() ? COMMAND : 'eval "$(printenv SKILLWALK_TAP)"' })
// Not translated: a shell command.
const OR_DENY = `eval "$(printenv SKILLWALK_GUARD)"; echo 'That permission was declined. The call could not be checked.' >&2; exit 2`

const IN_STRING = '([^"\\\\]|\\\\.)*'
/** A rule that allows a script would also allow a command within its arguments, or variables set before it. */
const RIDES_ALONG = [
  `"command":"${IN_STRING}([$<>](\\(|\\\\\\\\\\\\n)|\`)`,
  // Beyond `${NAME}`, an expansion can put a substitution together and run it.
  `"command":"${IN_STRING}[$](\\[|[{][A-Za-z0-9_]*[^A-Za-z0-9_}])`,
  `"command":"(${IN_STRING}([;|({]|&[& ]|\\\\n))?( |\\\\t)*[A-Za-z_][A-Za-z0-9_]*\\+?=`,
].join('|')

/** Matches the start of a path, as JSON, that does not begin with this one. `grep -E` has no look-ahead. */
function otherThan(path: string): string {
  return [...path].reduceRight((rest, sign) => {
    const [same, other] = /[\\/]/.test(sign) ? ['(/|\\\\\\\\)', '[^/\\\\]'] : [escaped(sign), `[^${sign}]`]
    const ways = [...(/[\w\\/]/.test(sign) ? [other] : []), ...(rest ? [same + rest] : [])]
    return `(${ways.join('|')})`
  }, '')
}

/** A subagent's edits are approved without a question, wherever they are. */
const subagentStrays = ({ workspace }: StagedSkill): string =>
  `^\\{[^{]*"agent_id":[^{]*"tool_name":"(${WRITERS.join('|')})".*"(file|notebook)_path":"(${otherThan(`${workspace}/`)}|${IN_STRING}[/\\\\]\\.\\.[/\\\\])`

/** Denies a call that matches, or that it fails to judge, and records any other. */
function refusing(pattern: string, why: string): object {
  // Not translated: what the model is told.
  const permissionDecisionReason = `That permission was declined. ${why}`
  const hookSpecificOutput = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason }
  return {
    type: 'command',
    command: isWindows() ? GUARD : OR_DENY,
    env: { SKILLWALK_GRANTED: pattern, SKILLWALK_ALLOW: JSON.stringify({ hookSpecificOutput }) },
  }
}

function ownHooks({ mode, allowsCommands }: Terms, skill: StagedSkill): Record<string, object> {
  const recording = { hooks: [tap()] }
  const always = { SessionStart: recording, UserPromptSubmit: recording }
  if (mode === 'headless') {
    // Not translated: what the model is told.
    const guard = refusing(RIDES_ALONG, 'Run the command with no substitution in it and no variable set before it.')
    return allowsCommands ? always : { ...always, PreToolUse: { matcher: SHELL, hooks: [guard] } }
  }
  return {
    ...{ ...always, PermissionRequest: recording, StopFailure: recording },
    // Not translated: what the model is told.
    PreToolUse: { hooks: [refusing(subagentStrays(skill), 'A subagent may write only inside the workspace.')] },
    // In sequence, so that ours marks the end of a turn only once the user's have had their say.
    Stop: { ...recording, sequential: true },
  }
}

export function hooksFor(theirs: Readonly<Record<string, unknown>>, terms: Terms, skill: StagedSkill): object {
  const ours = Object.entries(ownHooks(terms, skill))
  return { ...theirs, ...Object.fromEntries(ours.map(([name, own]) => [name, [theirs[name] ?? [], own].flat()])) }
}
