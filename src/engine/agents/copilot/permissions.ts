// Its own rules name only a command's program, so one for a Python script would allow all of Python. A hook decides instead.
import { dirname, relative } from 'node:path'
import { z } from 'zod'
import { WORKSPACE, type Grant } from '../../../domain/model/grant'
import type { Environment } from '../../process/environment'
import type { Request, StagedSkill, Wanted } from '../agent'
import { filesOf, TAP } from '../channels'
import { grantOf, literal, PLAIN_IN_JSON, valuePattern } from '../grants'
import { namesIn } from '../own-home'
import { scriptRuns, windowsCommands } from '../script-commands'

/** It logs a hook's run, and nothing else tells a live turn's end or a retry. */
// Not translated: a command.
const MARK = [{ type: 'command', command: 'exit 0' }]
/** In a rule, each of these has a meaning of its own. */
const NOT_LITERAL = /[*(),]/

const Asked = z.object({
  permissionRequest: z.looseObject({ kind: z.string(), requestSandboxBypass: z.literal(false).optional() }),
  promptRequest: z.object({ kind: z.string() }),
})

export function hooksFor(isLive: boolean): object {
  const marks = isLive && { agentStop: MARK, errorOccurred: MARK }
  return { version: 1, hooks: { permissionRequest: TAP.flatMap(({ hooks }) => hooks), ...marks } }
}

/** Matches any of the texts. What they begin with is written once, since the pattern has to fit in a variable. */
function anyOf(texts: readonly string[]): string {
  const words = [...new Set(texts)].filter(Boolean)
  const groups = Map.groupBy(words, (text) => /^.[^/\\ ]*/su.exec(text)?.[0] ?? text)
  const branches = [...groups].map(
    ([head, group]) => literal(head) + anyOf(group.map((text) => text.slice(head.length))),
  )
  if (branches.length === 0) return ''
  return texts.includes('')
    ? `(${branches.join('|')})?`
    : branches.length > 1
      ? `(${branches.join('|')})`
      : branches.join('')
}

/** Staged scripts with plain arguments, and moves among the staged folders, joined by `&&`. */
function scriptsPattern(skill: StagedSkill): string[] {
  const runs = [...scriptRuns(skill), ...windowsCommands(skill)]
  if (runs.length === 0) return []
  const skills = dirname(skill.folder)
  const folders = namesIn(skills).map((name) => `${skills}/${name}`)
  const places = [skill.workspace, skill.folder, ...folders, ...folders.map((each) => relative(skill.workspace, each))]
  const moves = places.flatMap((place) => [place, `"${place}"`, `'${place}'`]).map((to) => `cd ${to}`)
  return [`((${anyOf(moves)}|${anyOf(runs)}( ${PLAIN_IN_JSON})?( 2>&1)?)( && |"))+`]
}

/** For the hook. They are in no file, so a command of the agent's cannot add to them. */
export function hookVariables({ mode, skill, grants = [] }: Request): Environment {
  const granted = grants.filter(({ kind }) => kind === 'script' || kind === 'command')
  const commands = mode === 'live' ? granted.map((grant) => valuePattern(grant, skill)) : scriptsPattern(skill)
  const request = `^\\{[^{]*"toolName":"(bash|powershell)","toolInput":\\{"command":"(${commands.join('|')})}`
  return {
    SKILLWALK_HOOKS: filesOf(skill).hooks,
    SKILLWALK_GRANTED: commands.length > 0 ? request : '',
    SKILLWALK_ALLOW: JSON.stringify({ behavior: 'allow' }),
  }
}

function rulesOf({ kind, value }: Grant, { workspace }: StagedSkill): string[] {
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(value) ?? []
  if (NOT_LITERAL.test(value)) return []
  if (kind === 'file') return [`write(${value.replace(WORKSPACE, () => workspace)})`]
  return kind === 'tool' && server ? [`${server}(${tool})`] : []
}

export function permissionFlags(wanted: Wanted, { mode, skill, grants = [], mocks }: Request): string[] {
  if (wanted.hasNoTools) return ['--available-tools=none']
  const isOpen = mode === 'headless' && wanted.allowsCommands
  const rules = [
    ...(mode === 'live' ? grants.flatMap((grant) => rulesOf(grant, skill)) : ['write']),
    // A server's name is its rule, so one named like a kind of rule would allow far more.
    ...Object.keys(mode === 'live' ? (mocks?.servers ?? {}) : wanted.mcpServers).filter(
      (name) => !/^(shell|write|read|url|memory)$/i.test(name),
    ),
    ...(mocks?.shell?.commands ?? []).map((command) => `shell(${command}:*)`),
    ...(isOpen ? ['shell'] : []),
  ]
  // The temporary folder holds the other attempts' workspaces.
  const reach = isOpen ? ['--allow-all-paths', '--allow-all-urls'] : ['--disallow-temp-dir']
  return [...rules.map((rule) => `--allow-tool=${rule}`), ...reach]
}

/** How a request could be remembered. One for a path outside the workspace, or to leave its sandbox, cannot. */
export function grantOfRequest(asked: unknown, skill: StagedSkill): { grant?: Grant } {
  const known = Asked.safeParse(asked).data
  if (!known || known.promptRequest.kind === 'path') return {}
  const { kind, fullCommandText: command, fileName, serverName, toolName } = known.permissionRequest
  if (kind === 'shell') return grantOf({ tool_name: 'Bash', tool_input: { command } }, skill)
  const tool = `mcp__${String(serverName)}__${String(toolName).replace(`${String(serverName)}-`, '')}`
  const request = { tool_name: { write: 'Write', mcp: tool }[kind], tool_input: { file_path: fileName } }
  const { grant } = grantOf(request, skill)
  return grant && rulesOf(grant, skill).length > 0 ? { grant } : {}
}
