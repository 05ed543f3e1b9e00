// What a remembered permission covers. An agent's hook or policy matches the request as JSON text, so each grant becomes
// a pattern that JavaScript, .NET and `grep -E` all read alike.
import { isAbsolute, join } from 'node:path'
import { z } from 'zod'
import { WORKSPACE, type Grant } from '../../domain/model/grant'
import { LIMITS } from '../../domain/model/limits'
import type { Environment } from '../process/environment'
import type { Place, Request, StagedSkill } from './agent'
import { scriptRuns, windowsCommands } from './script-commands'

/** A request for permission as Claude Code's and Codex's hooks give it. The other adapters put theirs in this form. */
const Asked = z.object({ tool_name: z.string(), tool_input: z.record(z.string(), z.unknown()) })

/** With none of these, a shell can neither start a second command nor redirect one, however the rest is quoted. */
const PLAIN = /^[^;&|<>$`()\p{Cc}]*$/u
/** The same in a JSON string, where a control character is an escape. */
export const PLAIN_IN_JSON = '([^"\\\\;&|<>$`()]|\\\\["\\\\])*'
/** Beside a command, these ask for nothing more. Any other field may, such as one that turns the sandbox off. */
const HARMLESS = ['description', 'timeout', 'run_in_background', 'is_background']
const HARMLESS_FIELD = `"(${HARMLESS.join('|')})":("([^"\\\\]|\\\\.)*"|[a-z0-9]+)`
/** It enters no object whose key ends as `tool_input` does, where a model could write what looks like another request. */
const BEFORE_TOOL = '^\\{([^{]|[^u].":\\{)*"tool_name":'
const ALLOW = { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } } }

/** An agent's names for the tools that take Claude Code's inputs. Several are joined with `|`. */
export type ToolNames = Readonly<Record<'shell' | 'write' | 'skill', string>>
const USUAL: ToolNames = { shell: 'Bash|PowerShell', write: 'Write|Edit', skill: 'Skill' }

export const isPlain = (command: string): boolean => PLAIN.test(command.replaceAll(WORKSPACE, ''))

/** On Windows a model writes a path with either slash, or as Git Bash does. */
function spellings(workspace: string): string[] {
  if (!/^[a-z]:/i.test(workspace)) return [workspace]
  const forward = workspace.replaceAll('\\', '/')
  return [workspace, forward, `/${forward.charAt(0).toLowerCase()}${forward.slice(2)}`]
}

function commandGrant(command: string, skill: StagedSkill): Grant {
  const folders = [...spellings(skill.folder), ...spellings(skill.workspace)]
  const moves = folders.flatMap((folder) => [folder, `"${folder}"`, `'${folder}'`]).map((to) => `cd ${to} && `)
  const move = moves.find((each) => command.startsWith(each)) ?? ''
  const start = [...scriptRuns(skill), ...windowsCommands(skill)]
    .map((run) => move + run)
    .find((each) => `${command} `.startsWith(`${each} `) && PLAIN.test(command.slice(each.length)))
  return start ? { kind: 'script', value: start } : { kind: 'command', value: command }
}

function grantIn(asked: z.infer<typeof Asked>, skill: StagedSkill, names: ToolNames): Grant | undefined {
  const { tool_name: tool, tool_input: input } = asked
  const is = (kind: keyof ToolNames): boolean => names[kind].split('|').includes(tool)
  const { command, file_path: file, skill: name, pattern } = input
  const asksNoMore = Object.keys(input).every((key) => key === 'command' || HARMLESS.includes(key))
  if (is('shell') && typeof command === 'string' && asksNoMore) return commandGrant(command, skill)
  if (is('write') && typeof file === 'string')
    return { kind: 'file', value: isAbsolute(file) ? file : join(skill.workspace, file) }
  if (is('skill') && typeof name === 'string') return { kind: 'skill', value: name }
  if (tool === 'external_directory' && typeof pattern === 'string') return { kind: 'folder', value: pattern }
  return tool.startsWith('mcp__') ? { kind: 'tool', value: tool } : undefined
}

/** How a request could be remembered. Empty for one that cannot, such as a question. */
export function grantOf(request: unknown, skill: StagedSkill, names = USUAL): { grant?: Grant } {
  const asked = Asked.safeParse(request).data
  const grant = asked && grantIn(asked, skill, names)
  // A character that cannot be seen would be allowed without having been shown.
  if (!grant || grant.value.includes(WORKSPACE) || /[\p{Cc}\p{Cf}]/u.test(grant.value)) return {}
  const value = spellings(skill.workspace).reduce((text, path) => text.replaceAll(path, WORKSPACE), grant.value)
  return value.length > LIMITS.grantCharacters ? {} : { grant: { ...grant, value } }
}

/** Matches the text as it stands in a JSON string. */
export function literal(text: string): string {
  return JSON.stringify(text)
    .slice(1, -1)
    .replace(/[\\^$.*+?()[{|]/g, '\\$&')
}

/** Matches all of a JSON string that the grant covers in this workspace, less its opening quote. */
export function valuePattern({ kind, value }: Grant, { workspace }: Place): string {
  const here = `(${spellings(workspace).map(literal).join('|')})`
  return value.split(WORKSPACE).map(literal).join(here) + (kind === 'script' ? `("| ${PLAIN_IN_JSON}")` : '"')
}

function requestPattern(grant: Grant, place: Place, names: ToolNames): string {
  const value = `"${valuePattern(grant, place)}`
  const input = (tools: string, fields: string): string => `"(${tools})","tool_input":\\{${fields}`
  switch (grant.kind) {
    case 'script':
    case 'command':
      return input(names.shell, `(${HARMLESS_FIELD},)*"command":${value}(,${HARMLESS_FIELD})*}`)
    case 'file':
      return input(names.write, `("replace_all":[a-z]+,)?"file_path":${value}`)
    case 'skill':
      return input(names.skill, `"skill":${value}`)
    case 'folder':
      return input('external_directory', `"pattern":${value}`)
    case 'tool':
      return value
  }
}

/** For the hook that answers a request. They are in no file, so a command of the agent's cannot add to them. */
export function grantVariables({ grants = [], skill }: Pick<Request, 'grants' | 'skill'>, names = USUAL): Environment {
  const patterns = grants.map((grant) => requestPattern(grant, skill, names))
  return {
    SKILLWALK_GRANTED: patterns.length > 0 ? `${BEFORE_TOOL}(${patterns.join('|')})` : '',
    SKILLWALK_ALLOW: JSON.stringify(ALLOW),
  }
}
