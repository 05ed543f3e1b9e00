import { clip } from '../../../domain/model/words'
import { problem } from '../../../messages/phrase'
import { TEXT_FIELDS } from '../fields'
import { quoteField } from '../fixes/fields'
import type { Report, Rule } from '../rule'

export const yamlValue: Rule = {
  id: 'yaml-value',
  check: (skill) =>
    TEXT_FIELDS.flatMap((key): Report[] => {
      const field = skill.text.fields.get(key)
      if (!field) return []
      const { value, line } = field
      const written = (skill.lines[line - 1] ?? '').replace(/^[^:]*:\s*/, '')
      const report = { severity: 'warning', line } as const
      if (/^[[{]/.test(written) && typeof value === 'object') {
        return [
          {
            ...report,
            // `[a, b]` may be a list of hints or licences on purpose.
            fix: key === 'description' || !written.includes(',') ? quoteField(skill, key) : undefined,
            ...problem('finding.yaml-value.not-text', {
              key,
              isList: Array.isArray(value),
              written: clip(written, 40),
            }),
          },
        ]
      }
      const kept = typeof value === 'string' ? value : ''
      const lost = written.startsWith(kept) ? written.slice(kept.length).trim() : ''
      if (!lost.startsWith('#')) return []
      // `# like this` may be a comment on purpose; `#channel` and `#12` are not.
      const isText = /^#\S/.test(lost)
      const severity = isText || key === 'description' ? 'warning' : 'note'
      return [
        {
          ...report,
          severity,
          fix: isText ? quoteField(skill, key) : undefined,
          ...problem('finding.yaml-value.comment', { key, lost: clip(lost, 60) }),
        },
      ]
    }),
}
