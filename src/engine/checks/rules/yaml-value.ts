import { clip } from '../../../domain/model/words'
import { quoted } from '../../skills/traits'
import type { Report, Rule } from '../rule'

const TEXT_FIELDS = ['description', 'when_to_use', 'argument-hint', 'compatibility', 'license']

export const yamlValue: Rule = {
  id: 'yaml-value',
  check: ({ text, lines }) =>
    TEXT_FIELDS.flatMap((key): Report[] => {
      const field = text.fields.get(key)
      if (!field) return []
      const { value, line } = field
      const before = lines[line - 1] ?? ''
      const written = before.replace(/^[^:]*:\s*/, '')
      const isOneLine = !/^\s+\S/.test(lines[line] ?? '')
      const fix = isOneLine ? ({ kind: 'quote', before, after: quoted(before) } as const) : undefined
      const report = { severity: 'warning', line, remedy: 'Put the whole value in quotes.', fix } as const
      if (/^[[{]/.test(written) && typeof value === 'object') {
        return [
          {
            ...report,
            message: `YAML reads \`${key}\` as a ${Array.isArray(value) ? 'list' : 'set of fields'}, not as the text ${clip(written, 40)}.`,
          },
        ]
      }
      const kept = typeof value === 'string' ? value : ''
      const lost = written.startsWith(kept) ? written.slice(kept.length).trim() : ''
      if (!lost.startsWith('#')) return []
      // `# like this` may be a comment on purpose; `#channel` and `#12` are not.
      const severity = /^#\S/.test(lost) || key === 'description' ? 'warning' : 'note'
      return [
        { ...report, severity, message: `YAML reads “${clip(lost, 60)}” as a comment, so \`${key}\` ends before it.` },
      ]
    }),
}
