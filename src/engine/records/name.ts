import type { RecordFormat } from '../../domain/contract/calls'
import type { Run } from '../../domain/model/run'

const ENDINGS: Partial<Record<RecordFormat, string>> = { junit: 'junit.xml', checklist: 'manual_cases.md' }

export function recordName({ id, skillName, kind, startedAt }: Run, format: RecordFormat): string {
  const name = skillName.replace(/[^\p{L}\p{N}_-]+/gu, '-')
  return `${name}-${kind}-${startedAt.slice(0, 10)}-${id.slice(0, 8)}.${ENDINGS[format] ?? format}`
}
