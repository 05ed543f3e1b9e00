import type { CaseFields } from '../../../../domain/judge/case-fields'

/** A tool's name, alone or as the value of `"tool"`, with anything or nothing for its server. */
const NAMES_A_TOOL =
  /^(?:"tool"(?:\\s\*)?:(?:\\s\*| \??)?"(?:\[\^"\][*+](?:__)?|\(\?:\[\\w-\]\+__\)\?|mcp__[\w-]+?__)?([\w-]+)"|([a-z][a-z\d]*(?:[_-][a-z\d]+)+))$/i

/** What a `regex` grader on `mock_calls` means, if it only asks whether or how often one tool was called. */
export function mockCallMeaning(pattern: string, match: string): CaseFields['expectations'][number] | null {
  const [, quoted, bare] = NAMES_A_TOOL.exec(pattern) ?? []
  const tool = quoted ?? bare
  const times = /^count:(\d+)$/.exec(match)?.[1]
  if (!tool) return null
  if (match === 'not_contains') return { kind: 'mock_not_called', value: tool }
  if (times) return { kind: 'mock_called', value: `tool: ${tool}\nexactly: ${times}` }
  return match === 'contains' ? { kind: 'mock_called', value: tool } : null
}
