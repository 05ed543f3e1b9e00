import { conversationOf } from '../../../domain/judge/conversation'
import { opinionsOf } from '../../../domain/model/opinion'
import { meanScore } from '../../../domain/model/rubric'
import { shownRuling } from '../../../domain/model/ruling'
import type { ManualResult } from '../../../domain/model/scripts'
import { revisionLabel } from '../../../domain/model/skill'
import { clip, withoutControls } from '../../../domain/model/words'
import { groupLabel } from '../../../messages/case'
import { targetLabel } from '../../../messages/cell'
import { expectationLabel } from '../../../messages/expectation'
import { reasonText } from '../../../messages/outcome'
import { rulingLabel } from '../../../messages/ruling'
import { words } from '../../../messages/say'
import { csvRow } from '../../cases/formats/csv'
import { linesOf, type CaseLine } from '../lines'
import { rememberedIn } from '../run-text'
import type { Source } from '../source'

/** Excel breaks the row at a cell of more than 32,767 characters. */
const LONGEST_CELL = 32_000
const COLUMNS = [
  ...['case_id', 'prompt', 'kind', 'agent', 'case_verdict', 'attempt_id', 'purpose', 'sample', 'started', 'revision'],
  ...['stale', 'model', 'outcome', 'result', 'reason', 'seconds', 'tokens', 'reply', 'tester', 'verdict', 'score'],
  ...['note', 'run_id', 'target'],
]

export type Row = Readonly<Record<string, string | number | null | undefined>>

export const depth = 'run'

function rowsOf({ case: each, group, target, verdict, attempts }: CaseLine): Row[] {
  const lead = {
    case_id: each.id,
    prompt: each.prompt,
    kind: groupLabel(group),
    case_verdict: verdict,
    agent: target?.agent,
    model: target?.model,
    target: target && targetLabel(target),
  }
  if (attempts.length === 0) return [lead]
  return attempts.flatMap(({ attempt, isStale, sample: { runId, outcome, result, reason, unmet, turn } }) => {
    const { id, purpose, sample, startedAt, revision, model, evidence } = attempt
    const ruling = shownRuling(attempt)
    const reasons = reason ? [words(reasonText(reason).message)] : unmet.map(expectationLabel)
    const own = {
      ...{ ...lead, attempt_id: id, run_id: runId, purpose, sample, started: startedAt, model, outcome, result },
      ...{
        revision: revisionLabel(revision),
        stale: isStale ? 'yes' : 'no',
        seconds: turn && turn.ms / 1000,
        tokens: turn?.tokens,
      },
      reason: [...reasons, ...(ruling ? [rulingLabel(ruling)] : [])].join('; '),
      reply: conversationOf(attempt.case, evidence).reply,
    }
    // Four decimals, so that a spreadsheet's mean matches the record's.
    const opinions = opinionsOf(attempt.reviews).map((opinion) => ({
      ...{ ...own, tester: opinion.tester, verdict: opinion.verdict, note: opinion.note },
      score: opinion.scoring && Number(meanScore(opinion.scoring.scores).toFixed(4)),
    }))
    return opinions.length > 0 ? opinions : [own]
  })
}

function manualRow({ name, createdAt, revision, tester, verdict, note }: ManualResult): Row {
  return { prompt: name, kind: 'manual', started: createdAt, revision: revisionLabel(revision), tester, verdict, note }
}

/** A row for each attempt and tester, one for a case that has no attempt, and one for each result of a manual test. */
export function rowsIn(source: Source): Row[] {
  const remembered = new Map(source.runs.map((run) => [run.id, rememberedIn(run).join('\n')]))
  const ofCases = linesOf(source)
    .flatMap(rowsOf)
    .map((row) => ({ ...row, permissions: remembered.get(String(row.run_id)) }))
  return [...ofCases, ...(source.manualResults ?? []).map(manualRow)]
}

/** `leading` names columns that come before the usual ones. */
export function csvOf(all: readonly Row[], leading: readonly string[] = []): string {
  const columns = [...leading, ...COLUMNS, ...(all.some(({ permissions }) => permissions) ? ['permissions'] : [])]
  const cellsOf = (row: Row): string[] =>
    columns.map((name) => clip(withoutControls(String(row[name] ?? '')), LONGEST_CELL))
  const rows = [columns, ...all.map(cellsOf)]
  // Without the mark, Excel reads Chinese in the system's old encoding.
  return `\ufeff${rows.map((cells) => csvRow(cells)).join('\r\n')}\r\n`
}

export function render(source: Source): string {
  return csvOf(rowsIn(source))
}
