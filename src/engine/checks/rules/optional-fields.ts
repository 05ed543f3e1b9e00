import { stringify } from 'yaml'
import type { Problem } from '../../../domain/model/problem'
import { characterCount } from '../../../domain/model/words'
import { phrase, problem } from '../../../messages/phrase'
import { textField } from '../../skills/front-matter'
import type { Mend } from '../fixes/edits'
import { quoteNumbers, setField } from '../fixes/fields'
import { lineOfField, type Report, type Rule, type Subject } from '../rule'

const LONGEST_COMPATIBILITY = 500

/** A name, with or without a pattern in brackets. Any other space or comma would split it. */
const ONE_TOOL = /^[\w*.:-]+(\([^()\n]*\))?$/

function joinTools(skill: Subject, tools: readonly unknown[]): Mend | undefined {
  if (tools.length === 0 || !tools.every((tool) => typeof tool === 'string' && ONE_TOOL.test(tool))) return undefined
  return setField(skill, 'allowed-tools', stringify(tools.join(' '), { lineWidth: 0 }).trim(), phrase('fix.join-tools'))
}

export const optionalFields: Rule = {
  id: 'optional-fields',
  check(skill) {
    const reports: Report[] = []
    const report = (key: string, severity: Report['severity'], { message, remedy }: Problem, fix?: Mend): number =>
      reports.push({ severity, line: lineOfField(skill, key), message, remedy, fix })
    const valueOf = (key: string): unknown => skill.text.fields.get(key)?.value

    const length = characterCount(textField(skill.text, 'compatibility')?.trim() ?? '')
    if (length > LONGEST_COMPATIBILITY) {
      report(
        'compatibility',
        'error',
        problem('finding.optional-fields.long-compatibility', { length, limit: LONGEST_COMPATIBILITY }),
      )
    }
    const metadata = valueOf('metadata') ?? {}
    if (typeof metadata !== 'object' || Array.isArray(metadata)) {
      report('metadata', 'warning', problem('finding.optional-fields.metadata-not-fields'))
    } else {
      const [key] = Object.entries(metadata).find(([, value]) => typeof value !== 'string') ?? []
      if (key)
        report('metadata', 'note', problem('finding.optional-fields.metadata-not-text', { key }), quoteNumbers(skill))
    }
    const tools = valueOf('allowed-tools')
    if (Array.isArray(tools)) {
      report('allowed-tools', 'note', problem('finding.optional-fields.tools-list'), joinTools(skill, tools))
    }
    return reports
  },
}
