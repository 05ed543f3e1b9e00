import type { RecordFormat } from '../../domain/calls'
import type { SavedFile } from '../../domain/contract'
import { isSameContent } from '../../domain/skill'
import type { Db } from '../store/database'
import { loadBundle, type Bundle, type Depth } from './bundle'
import { checklistRecord } from './checklist'
import type { OnDisk, RecordContext } from './context'
import { csvRecord } from './csv'
import { htmlRecord } from './html'
import { jsonRecord } from './json'
import { junitRecord } from './junit'
import { markdownRecord } from './markdown'
import { Mask } from './mask'

/** What a format is written from. `release` is null for a run that the skill on disk has left behind. */
export type Source = Bundle & OnDisk & { readonly isMasked: boolean }

const FORMATS: Record<RecordFormat, readonly [ending: string, depth: Depth, write: (source: Source) => string]> = {
  html: ['html', 'previews', htmlRecord],
  md: ['md', 'run', markdownRecord],
  csv: ['csv', 'run', csvRecord],
  junit: ['junit.xml', 'run', junitRecord],
  json: ['json', 'whole', jsonRecord],
  checklist: ['manual_cases.md', 'run', checklistRecord],
}

export function exportRun(db: Db, runId: string, format: RecordFormat, context: RecordContext): SavedFile {
  const [ending, depth, write] = FORMATS[format]
  const { masksFor, release, checklist } = context
  const bundle = loadBundle(db, runId, depth)
  const { skillName, kind, startedAt, revision } = bundle.run
  const isCurrent = release?.latestRunId === runId || (release?.revision && isSameContent(release.revision, revision))
  const onDisk = { checklist, release: isCurrent ? release : null }
  const mask = masksFor && new Mask(masksFor)
  const name = skillName.replace(/[^\p{L}\p{N}_-]+/gu, '-')
  return {
    fileName: `${name}-${kind}-${startedAt.slice(0, 10)}-${runId.slice(0, 8)}.${ending}`,
    text: write(
      mask
        ? { ...mask.bundle(bundle), ...mask.all(onDisk), isMasked: true }
        : { ...bundle, ...onDisk, isMasked: false },
    ),
  }
}
