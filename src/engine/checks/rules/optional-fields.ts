import { characterCount } from '../../../domain/model/words'
import { textField } from '../../skills/front-matter'
import { lineOfField, type Report, type Rule } from '../rule'

const LONGEST_COMPATIBILITY = 500

export const optionalFields: Rule = {
  id: 'optional-fields',
  check(skill) {
    const reports: Report[] = []
    const report = (key: string, severity: Report['severity'], message: string, remedy: string): number =>
      reports.push({ severity, line: lineOfField(skill, key), message, remedy })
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
        )
    }
    if (Array.isArray(valueOf('allowed-tools'))) {
      report(
        'allowed-tools',
        'note',
        '`allowed-tools` is a list. Claude Code reads that, but the specification wants one string.',
        'Separate the tools with spaces.',
      )
    }
    return reports
  },
}
