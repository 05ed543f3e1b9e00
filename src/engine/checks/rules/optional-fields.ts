import { stringify } from 'yaml'
import { characterCount } from '../../../domain/model/words'
import { textField } from '../../skills/front-matter'
import type { Mend } from '../fixes/edits'
import { quoteNumbers, setField } from '../fixes/fields'
import { lineOfField, type Report, type Rule, type Subject } from '../rule'

const LONGEST_COMPATIBILITY = 500

/** A name, with or without a pattern in brackets. Any other space or comma would split it. */
const ONE_TOOL = /^[\w*.:-]+(\([^()\n]*\))?$/

function joinTools(skill: Subject, tools: readonly unknown[]): Mend | undefined {
  if (tools.length === 0 || !tools.every((tool) => typeof tool === 'string' && ONE_TOOL.test(tool))) return undefined
  return setField(skill, 'allowed-tools', stringify(tools.join(' '), { lineWidth: 0 }).trim(), 'Join the tools')
}

export const optionalFields: Rule = {
  id: 'optional-fields',
  check(skill) {
    const reports: Report[] = []
    const report = (key: string, severity: Report['severity'], message: string, remedy: string, fix?: Mend): number =>
      reports.push({ severity, line: lineOfField(skill, key), message, remedy, fix })
    const valueOf = (key: string): unknown => skill.text.fields.get(key)?.value

    const length = characterCount(textField(skill.text, 'compatibility')?.trim() ?? '')
    if (length > LONGEST_COMPATIBILITY) {
      report(
        'compatibility',
        'error',
        `\`compatibility\` has ${length} characters; the specification’s limit is ${LONGEST_COMPATIBILITY}.`,
        'Move the detail into the instructions.',
      )
    }
    const metadata = valueOf('metadata') ?? {}
    if (typeof metadata !== 'object' || Array.isArray(metadata)) {
      report('metadata', 'warning', '`metadata` is not a set of fields.', 'Write indented `key: value` lines under it.')
    } else {
      const [key] = Object.entries(metadata).find(([, value]) => typeof value !== 'string') ?? []
      if (key)
        report(
          'metadata',
          'note',
          `\`metadata.${key}\` is not text, which the specification asks for.`,
          'Put a number in quotes, and flatten a list or nested fields.',
          quoteNumbers(skill),
        )
    }
    const tools = valueOf('allowed-tools')
    if (Array.isArray(tools)) {
      report(
        'allowed-tools',
        'note',
        '`allowed-tools` is a list. Claude Code reads that, but the specification wants one string.',
        'Separate the tools with spaces.',
        joinTools(skill, tools),
      )
    }
    return reports
  },
}
