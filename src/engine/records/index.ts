import { dirname } from 'node:path'
import { ENGLISH_FORMATS } from '../../domain/contract/record-formats'
import type { Language } from '../../domain/model/language'
import { LIMITS } from '../../domain/model/limits'
import { inLanguage, spoken } from '../../messages/language'
import { refusal } from '../../messages/problem'
import { isSameContent, type Revision } from '../../domain/model/skill'
import { replaceFile } from '../files/text'
import { loadBundle, type Depth } from '../store/bundle'
import type { Db } from '../store/database'
import { loadManualResults } from '../store/manual-results'
import { countAttempts, listRuns, loadRun, readRun } from '../store/runs'
import { loadSignOffs } from '../store/sign-offs'
import { documentsOf } from './documents'
import { RecordMask, rehashed } from './mask'
import type { Format, RecordRequest, Source } from './source'

/** Each is loaded when it is asked for, since each export starts a thread of its own. */
const FORMATS = import.meta.glob<Format>(['./formats/*.ts', './formats/*/index.ts'])

/** The latest run first, and then each other run that the release check uses. */
function runsOfRelease(db: Db, { skillId, release }: RecordRequest): string[] {
  const all = listRuns(db, skillId)
  const latest = all.find(({ isAside }) => !isAside) ?? all[0]
  if (!latest) return []
  // With the folder gone, the latest run's version takes its place.
  const { triggering } = readRun(db, latest.id, []).revision
  const needed = new Set(
    release?.runIds ?? all.flatMap(({ id }) => (readRun(db, id, []).revision.triggering === triggering ? [id] : [])),
  )
  const ids = [latest, ...all.filter((run) => run !== latest && needed.has(run.id))].map(({ id }) => id)
  if (countAttempts(db, ids) <= LIMITS.releaseAttempts) return ids
  throw refusal('record.too-many-attempts', { limit: LIMITS.releaseAttempts })
}

function sourceOf(db: Db, request: RecordRequest, depth: Depth): [Source, RecordMask | null] {
  const { extent, skillId, checklist, masksFor } = request
  const isRelease = extent === 'release'
  // A record for import holds whole runs, or it could leave out a failure.
  const caseId = isRelease || depth === 'whole' ? undefined : extent.caseId
  const runs = (isRelease ? runsOfRelease(db, request) : extent.runIds)
    .map((id) => loadRun(db, id))
    .map((run) => ({ ...run, cases: run.cases.filter((entry) => (caseId ?? entry.case.id) === entry.case.id) }))
  const [first] = runs
  const isOfNow = (revision: Revision | null | undefined): boolean =>
    Boolean(revision && first && isSameContent(revision, first.revision))
  const isLatest = listRuns(db, skillId).find(({ isAside }) => !isAside)?.id === first?.id
  const release = isRelease || (!caseId && (isLatest || isOfNow(request.release?.revision))) ? request.release : null
  // The gate's waivers are in the sign-off of the skill on disk, which may be of a later revision than the run.
  const signOffs = loadSignOffs(db, skillId).filter(
    ({ revision }) => isOfNow(revision) || (release?.revision && isSameContent(revision, release.revision)),
  )
  const [deletions, scripts] = isRelease ? [release?.deletions ?? [], request.scripts] : [[], []]
  const manualResults = loadManualResults(db, skillId).filter(
    ({ revision }) => isRelease || (!caseId && isOfNow(revision)),
  )
  if (runs.length + signOffs.length + deletions.length === 0 && !request.mayBeEmpty)
    throw refusal('record.no-runs', { name: request.skillName, folder: dirname(db.name) })
  const bundle = loadBundle(
    db,
    { skillName: first?.skillName ?? request.skillName, runs, signOffs, deletions, scripts, manualResults },
    depth,
  )
  if (!masksFor)
    return [{ ...rehashed(bundle, (_, content) => content), checklist, release, isRelease, isMasked: false }, null]
  const mask = new RecordMask(db, skillId, bundle, masksFor)
  const masked = mask.bundle(rehashed(bundle, (hash, content) => mask.content(hash, content)))
  return [{ ...masked, ...mask.all({ checklist, release }), isRelease, isMasked: true }, mask]
}

export function languageOf({ format, language }: Pick<RecordRequest, 'format' | 'language'>): Language {
  return ENGLISH_FORMATS.includes(format) ? 'en' : (language ?? spoken.language)
}

/** Calls `take` in the record's language, with as much as its format shows. */
export async function withSource<Result>(
  db: Db,
  request: RecordRequest,
  take: (source: Source, format: Format) => Result,
): Promise<Result> {
  const load = FORMATS[`./formats/${request.format}.ts`] ?? FORMATS[`./formats/${request.format}/index.ts`]
  // Not translated: this is a bug.
  if (!load) throw new Error(`The format ${request.format} has no writer.`)
  const format = await load()
  const { depth, showsDocuments } = format
  const language = languageOf(request)
  // One transaction gives one state of the database, even while a sampling adds to it.
  const atOnce = <Value>(work: () => Value): Promise<Value> => inLanguage(language, db.transaction(work))
  if (!showsDocuments) return atOnce(() => take(sourceOf(db, request, depth)[0], format))
  const [source, mask] = await atOnce(() => sourceOf(db, request, depth))
  const documents = await documentsOf(source, mask)
  return atOnce(() => take({ ...source, documents }, format))
}

export function makeRecord(db: Db, request: RecordRequest): Promise<string | Buffer> {
  return withSource(db, request, (source, { render }) => {
    const content = render(source)
    return typeof content === 'string' ? content : Buffer.concat([...content])
  })
}

/** Keeps only one of a JSON record's transcripts in memory at a time. */
export function saveRecord(db: Db, request: RecordRequest, path: string): Promise<void> {
  return withSource(db, request, (source, { render }) => replaceFile(path, render(source)))
}
