import { groupOf } from '../../../../domain/model/case'
import { disagrees } from '../../../../domain/model/review'
import type { Run } from '../../../../domain/model/run'
import { clip } from '../../../../domain/model/words'
import { standingIn } from '../../../../domain/results/summary'
import { groupLabel } from '../../../../messages/case'
import { cellMarks, statusLabel } from '../../../../messages/cell'
import { shortScore } from '../../../../messages/figures'
import { inline, table } from '../../markdown-text'
import { outcomeLine } from '../../run-text'

export function walkthroughSections(run: Run): string[] {
  const rows = run.cases.map((entry, index) => {
    const { status, review, attempt, cell } = standingIn(run, entry)
    const verdict =
      inline([statusLabel(status), ...(cell ? cellMarks(cell) : [])].join(', ')) +
      (review && disagrees(review) ? ` (suggested: ${review.suggested})` : '')
    const outcome = attempt ? outcomeLine(attempt) : ''
    const prompt = inline(clip(entry.case.prompt, 80))
    return [`${index + 1}`, prompt, groupLabel(groupOf(entry.case)), outcome, verdict, shortScore(cell?.score ?? null)]
  })
  return ['## Cases', table(['#', 'Prompt', 'Kind', 'Outcome', 'Verdict', 'Score'], rows)]
}
