import { conversationOf } from '../../../domain/judge/conversation'
import { groupOf } from '../../../domain/model/case'
import { lastOfEachTester } from '../../../domain/model/review'
import { revisionLabel } from '../../../domain/model/skill'
import { clip, withoutControls } from '../../../domain/model/words'
import { resultsOf } from '../../../domain/results/results'
import { sampleOf } from '../../../domain/results/sample'
import { isStale } from '../../../domain/results/standing'
import { groupLabel } from '../../../messages/case'
import { csvRow } from '../../cases/formats/csv'
import type { Source } from '../source'

/** Excel breaks the row at a cell of more than 32,767 characters. */
const LONGEST_CELL = 32_000
const COLUMNS = [
  ...['case_id', 'prompt', 'kind', 'agent', 'case_verdict', 'attempt_id', 'purpose', 'sample', 'started', 'revision'],
  ...[
    'stale',
    'model',
    'outcome',
    'result',
    'reason',
    'seconds',
    'tokens',
    'reply',
    'tester',
    'verdict',
    'score',
    'note',
  ],
]

type Cell = string | number | null | undefined

/** A row for each attempt and tester, and one for a case that has no attempt. */
export function csvRecord({ run }: Source): string {
  const entries = new Map(run.cases.map((entry) => [entry.case.id, entry]))
  const rows = resultsOf(run).flatMap(({ case: snapshot, agent, verdict }): Cell[][] => {
    const lead = [snapshot.id, snapshot.prompt, groupLabel(groupOf(snapshot)), agent, verdict]
    const attempts = entries.get(snapshot.id)?.attempts.filter((each) => each.agent === agent) ?? []
    if (attempts.length === 0) return [lead]
    return attempts.flatMap((attempt) => {
      const { id, purpose, sample, startedAt, revision, model, evidence } = attempt
      const { outcome, result, reason, unmet, turn } = sampleOf(attempt)
      const own = [
        ...[...lead, id, purpose, sample, startedAt, revisionLabel(revision)],
        ...[
          isStale(attempt, snapshot, run.revision) ? 'yes' : 'no',
          model,
          outcome,
          result,
          reason?.message ?? unmet.join('; '),
        ],
        ...[turn && turn.ms / 1000, turn?.tokens, conversationOf(attempt.case, evidence).reply],
      ]
      const reviews = lastOfEachTester(attempt.reviews)
      return reviews.length === 0
        ? [own]
        : reviews.map((review) => [...own, review.tester, review.verdict, review.score, review.note])
    })
  })
  const line = (cells: readonly Cell[]): string =>
    csvRow(COLUMNS.map((_, index) => clip(withoutControls(String(cells[index] ?? '')), LONGEST_CELL)))
  // Without the mark, Excel reads Chinese in the system's old encoding.
  return `\ufeff${[COLUMNS, ...rows].map(line).join('\r\n')}\r\n`
}
