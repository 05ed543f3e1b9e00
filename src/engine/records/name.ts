import { RECORD_ENDINGS, type RecordFormat } from '../../domain/contract/record-formats'
import type { Run } from '../../domain/model/run'
import { now } from '../store/database'

/** With no run, of the release record. */
export function recordName(skillName: string, run: Run | null, format: RecordFormat): string {
  const about = run ? [run.kind, run.startedAt.slice(0, 10), run.id.slice(0, 8)] : ['release', now().slice(0, 10)]
  return `${[skillName.replace(/[^\p{L}\p{N}_-]+/gu, '-'), ...about].join('-')}.${RECORD_ENDINGS[format]}`
}
