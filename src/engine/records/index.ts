import type { RecordFormat } from '../../domain/contract/calls'
import { isSameContent } from '../../domain/model/skill'
import { replaceFile } from '../files/text'
import type { Db } from '../store/database'
import { loadBundle, type Bundle, type Depth } from './bundle'
import type { RecordContext } from './context'
import { Mask } from './mask'
import type { Source } from './source'

type Content = string | Generator<Buffer>

/** Each is loaded when it is asked for, since each export starts a thread of its own. */
const FORMATS: Record<RecordFormat, readonly [Depth, () => Promise<(source: Source) => Content>]> = {
  html: ['previews', async () => (await import('./formats/html')).htmlRecord],
  md: ['run', async () => (await import('./formats/markdown')).markdownRecord],
  csv: ['run', async () => (await import('./formats/csv')).csvRecord],
  junit: ['run', async () => (await import('./formats/junit')).junitRecord],
  json: ['whole', async () => (await import('./formats/json')).jsonRecord],
  checklist: ['run', async () => (await import('./formats/checklist')).checklistRecord],
}

function sourceOf(stored: Bundle, { masksFor, release, checklist }: RecordContext): Source {
  const { id, revision } = stored.run
  const isCurrent = release?.latestRunId === id || (release?.revision && isSameContent(release.revision, revision))
  const onDisk = { checklist, release: isCurrent ? release : null }
  // The gate's waivers are in the sign-off of the skill on disk, which may be of a later revision than the run.
  const signOff = onDisk.release?.gate.signOff
  const others = stored.signOffs.filter((each) => each.id !== signOff?.id)
  const bundle = signOff ? { ...stored, signOffs: [signOff, ...others] } : stored
  const mask = masksFor && new Mask(masksFor)
  return mask
    ? {
        ...mask.bundle(bundle),
        checklist: mask.all(checklist),
        release: onDisk.release && mask.release(onDisk.release),
        isMasked: true,
      }
    : { ...bundle, ...onDisk, isMasked: false }
}

type Export = readonly [db: Db, runId: string, format: RecordFormat, context: RecordContext]

async function withRecord<Result>(
  [db, runId, format, context]: Export,
  take: (content: Content) => Result,
): Promise<Result> {
  const [depth, load] = FORMATS[format]
  const write = await load()
  // From one state of the database, though a sampling may be adding to the run.
  return db.transaction(() => take(write(sourceOf(loadBundle(db, runId, depth), context))))()
}

export function makeRecord(...wanted: Export): Promise<string | Buffer> {
  return withRecord(wanted, (content) => (typeof content === 'string' ? content : Buffer.concat([...content])))
}

/** Of a JSON record's transcripts, it holds one at a time. */
export function saveRecord(path: string, ...wanted: Export): Promise<void> {
  return withRecord(wanted, (content) => replaceFile(path, content))
}
