// Gemini CLI's hooks cannot answer its questions, so what is remembered goes into the attempt's own policy.
import { z } from 'zod'
import { WORKSPACE, type Grant } from '../../../domain/model/grant'
import type { StagedSkill } from '../agent'
import { grantOf, isPlain, valuePattern } from '../grants'

const Details = z.object({ type: z.string(), title: z.string() }).and(z.record(z.string(), z.unknown()))

function requestOf({ type, title, command, filePath, serverName, toolName }: z.infer<typeof Details>): object {
  if (type === 'exec') return { tool_name: 'Bash', tool_input: { command } }
  if (type === 'edit') return { tool_name: 'Write', tool_input: { file_path: filePath } }
  if (type === 'mcp') return { tool_name: `mcp__${String(serverName)}__${String(toolName)}`, tool_input: {} }
  return { tool_name: 'Skill', tool_input: { skill: /^Activate Skill: (.+)/.exec(title)?.[1] } }
}

/** It would ask again about each part of a compound command, and a rule for a part would cover more than was shown. */
export function grantOfDetails(details: unknown, skill: StagedSkill): { grant?: Grant } {
  const known = Details.safeParse(details).data
  const offer = known ? grantOf(requestOf(known), skill) : {}
  return known?.type === 'exec' && !isPlain(offer.grant?.value ?? '') ? {} : offer
}

/** It puts a NUL before each of a call's own fields. */
export function rulesOf(grant: Grant, skill: StagedSkill): object[] {
  const field = (name: string, value = grant.value): object => ({
    argsPattern: `\\x00"${name}":"${valuePattern({ ...grant, value }, skill)}`,
  })
  switch (grant.kind) {
    case 'script':
    case 'command':
      return [{ toolName: 'run_shell_command', ...field('command') }]
    case 'skill':
      return [{ toolName: 'activate_skill', ...field('name') }]
    case 'file': {
      const relative = grant.value.startsWith(WORKSPACE) ? [grant.value.slice(WORKSPACE.length + 1)] : []
      return [grant.value, ...relative].map((path) => ({
        toolName: ['write_file', 'replace'],
        ...field('file_path', path),
      }))
    }
    case 'tool': {
      const [, mcpName, toolName = ''] = /^mcp__(.+?)__(.+)$/.exec(grant.value) ?? []
      return mcpName && !`${mcpName}${toolName}`.includes('*') ? [{ mcpName, toolName }] : []
    }
    case 'folder':
      return []
  }
}
