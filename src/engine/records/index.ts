import type { RecordFormat } from '../../domain/contract'
import type { Run } from '../../domain/run'
import { jsonRecord } from './json'
import { markdownRecord } from './markdown'

export const RECORD_FORMATS: Record<RecordFormat, (run: Run) => string> = { json: jsonRecord, md: markdownRecord }

export function exportRun(run: Run, format: RecordFormat): { fileName: string; text: string } {
  const fileName = `${run.skillName}-${run.kind}-${run.startedAt.slice(0, 10)}-${run.id.slice(0, 8)}.${format}`
  return { fileName, text: RECORD_FORMATS[format](run) }
}
