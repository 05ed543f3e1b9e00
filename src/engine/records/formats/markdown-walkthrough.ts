import { groupOf } from '../../../domain/model/case'
import { disagrees } from '../../../domain/model/review'
import type { Run } from '../../../domain/model/run'
import { clip } from '../../../domain/model/words'
import { standingOf, STATUS_LABELS } from '../../../domain/results/standing'
import { groupLabel } from '../../../messages/case'
import { inline, table } from './markdown-text'
import { outcomeLine } from './run-text'

export function walkthroughSections(run: Run): string[] {
  const rows = run.cases.map((entry, index) => {
    const { status, review, attempt } = standingOf(entry, run.revision)
    const verdict = STATUS_LABELS[status] + (review && disagrees(review) ? ` (suggested: ${review.suggested})` : '')
    const outcome = attempt ? outcomeLine(attempt) : ''
    const prompt = inline(clip(entry.case.prompt, 80))
    return [`${index + 1}`, prompt, groupLabel(groupOf(entry.case)), outcome, verdict, `${review?.score ?? ''}`]
  })
  return ['## Cases', table(['#', 'Prompt', 'Kind', 'Outcome', 'Verdict', 'Score'], rows)]
}
