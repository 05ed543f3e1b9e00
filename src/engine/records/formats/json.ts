import { createHash } from 'node:crypto'
import { judgeAttempt } from '../../../domain/judge/judgement'
import { loadedAfterFollowUp, reasonOfFailure } from '../../../domain/judge/outcome'
import { hasSeveralModels } from '../../../domain/model/column'
import { firstTurn, replyOf } from '../../../domain/model/evidence'
import { LIMITS } from '../../../domain/model/limits'
import { disagrees } from '../../../domain/model/review'
import type { Attempt, Run, RunCase } from '../../../domain/model/run'
import { agentReports } from '../../../domain/results/agent-report'
import { cellFields } from '../../../domain/results/cell'
import { cheapestOf } from '../../../domain/results/cheapest'
import { purposeOf } from '../../../domain/results/results'
import {
  cellIn,
  countVerdicts,
  resultsOfSampling,
  samplesIn,
  samplingOf,
  spareIn,
  standingSamples,
  type Sampling,
} from '../../../domain/results/sampling'
import { isStale } from '../../../domain/results/staleness'
import { standingIn, summarise } from '../../../domain/results/summary'
import { wordedCheapest } from '../../../messages/cheapest'
import { detailText } from '../../../messages/expectation'
import { wordedRelease } from '../../../messages/gate'
import { inWords } from '../../../messages/json'
import { reasonText } from '../../../messages/outcome'
import { whyUnmade, wordedReport } from '../../../messages/sampling'
import { say } from '../../../messages/say'
import { tooLarge } from '../../store/bundle'
import { withPhrases } from '../phrases'
import type { Source } from '../source'
import { RECORD_FORMAT, RECORD_VERSION, SEVERAL_MODELS_VERSION } from '../version'

export const depth = 'whole'

const CLOSING_BYTES = 80

/** The `values` of a written phrase may have one named `message`, which must not gain a code. */
const jsonOf = (whole: object): string =>
  JSON.stringify(whole, (key, value: unknown) => (key === 'values' ? value : inWords(key, value)))

function attemptRecord(attempt: Attempt, stale: boolean): object {
  const { outcome, reason, basis, failure, expectations, result } = judgeAttempt(attempt)
  const { evidence, reviews, draft, ...pinned } = withPhrases(attempt)
  return {
    ...pinned,
    stale,
    outcome: outcome ?? 'not-measured',
    basis,
    reason: outcome ? reason && reasonText(reason).message : say('record.turn-not-ended'),
    failure: failure && { cause: failure.cause, ...reasonText(reasonOfFailure(failure)) },
    loadedAfterFollowUp: loadedAfterFollowUp(evidence),
    expectations: expectations.map((each) => ({ ...each, detail: detailText(each.detail) })),
    result,
    reply: replyOf(firstTurn(evidence)),
    reviews: reviews.map((review) => ({ ...review, disagrees: disagrees(review) })),
    evidence,
  }
}

function standingRecord(entry: RunCase, run: Run): object {
  const { status, review, attempt } = standingIn(run, entry)
  return { status, review: review && { ...review, attemptId: attempt?.id, disagrees: disagrees(review) } }
}

function cellRecords({ case: snapshot }: RunCase, sampling: Sampling): object[] {
  return sampling.plan.agents.map((column) => {
    const cell = cellIn(sampling, snapshot, column)
    const { samples: requested } = sampling.plan.sampling
    const samples = standingSamples({ samples: samplesIn(sampling, snapshot.id, column) })
      .filter(({ purpose }) => purpose === purposeOf(sampling.plan.sampling))
      .sort((a, b) => a.sample - b.sample)
    const notNeeded = spareIn(sampling, snapshot.id, column).length
    const reason = cell.reason
      ? reasonText(cell.reason)
      : samples.length + notNeeded < requested
        ? whyUnmade(sampling.halts, column)
        : null
    return {
      agent: column.agent,
      model: column.model,
      ...cellFields(snapshot, cell),
      requested,
      ...(notNeeded > 0 && { notNeeded }),
      reason: reason?.message ?? null,
      attemptIds: samples.map(({ id }) => id),
    }
  })
}

/** The JSON of `head`, left open inside one more key's list. */
function opening(head: object, key: string): string {
  return `${jsonOf(head).slice(0, -1)},"${key}":[`
}

/** Its fields with no braces round them, an attempt at a time, since the whole may be hundreds of megabytes. */
function* runText(run: Run, kept: Source['kept']): Generator<string> {
  const { id, kind, skillName, agent, revision, label, startedAt, finishedAt, plan, halts } = run
  const sampling = kind === 'sampling' && samplingOf(run)
  const head = {
    run: { id, kind, agent, label, startedAt, finishedAt, plan, halts: withPhrases(halts) },
    skill: { name: skillName, revision },
    ...(sampling
      ? {
          verdicts: countVerdicts(resultsOfSampling(sampling)),
          agents: agentReports(sampling).map((each) => wordedReport(each, plan.agents)),
          cheapest: wordedCheapest(cheapestOf([sampling])),
        }
      : { summary: summarise(run) }),
  }
  yield opening(head, 'cases').slice(1)
  for (const entry of run.cases) {
    const { progress, attempts } = entry
    const standing = sampling ? { cells: cellRecords(entry, sampling) } : standingRecord(entry, run)
    if (entry !== run.cases[0]) yield ','
    yield opening({ ...withPhrases(entry.case), progress, removed: progress === 'removed', ...standing }, 'attempts')
    for (const each of attempts) {
      const { output, ...stored } = kept[each.id] ?? {}
      if (each !== attempts[0]) yield ','
      yield jsonOf({
        ...attemptRecord(each, isStale(each, entry.case, revision)),
        ...withPhrases(stored),
        ...output?.(),
      })
    }
    yield ']}'
  }
  yield ']'
}

const fieldsOf = (value: object): string => jsonOf(value).slice(1, -1)

/** All but the closing brace. The latest run is at the top level, as in a record of one run. */
function* textOf(source: Source): Generator<string> {
  const {
    runs: [latest, ...others],
    kept,
    signOffs,
    preferences,
    revisions,
    blobs,
    release,
    scripts,
  } = source
  const version = source.runs.some(({ plan }) => hasSeveralModels(plan.agents))
    ? SEVERAL_MODELS_VERSION
    : RECORD_VERSION
  yield `{${fieldsOf({ format: RECORD_FORMAT, version })},`
  if (latest) yield* runText(latest, kept)
  else
    yield fieldsOf({
      run: null,
      skill: {
        name: source.skillName,
        revision: release?.revision ?? (signOffs[0] ?? source.deletions[0]?.run)?.revision,
      },
      cases: [],
    })
  if (source.isRelease && release)
    yield `,${fieldsOf({ release: { ...wordedRelease(release), scripts: withPhrases(scripts) } })}`
  for (const run of others) {
    yield run === others[0] ? ',"otherRuns":[{' : ',{'
    yield* runText(run, kept)
    yield run === others.at(-1) ? '}]' : '}'
  }
  if (source.manualResults?.length) yield `,${fieldsOf({ manualResults: source.manualResults })}`
  const files = [...blobs]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([hash, content]) => [hash, content.toString('base64')] as const)
  yield `,${fieldsOf({ signOffs: withPhrases(signOffs), preferences, revisions, blobs: Object.fromEntries(files) })}`
}

/** It closes with the checksum of all that comes before. */
export function* render(source: Source): Generator<Buffer> {
  const hash = createHash('sha256')
  let room = LIMITS.recordBytes - CLOSING_BYTES
  for (const text of textOf(source)) {
    const part = Buffer.from(text)
    if ((room -= part.length) < 0) throw tooLarge()
    hash.update(part)
    yield part
  }
  yield Buffer.from(`,"checksum":"${hash.update('}').digest('hex')}"}\n`)
}
