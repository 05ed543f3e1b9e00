import { groupOf } from '../../../../domain/model/case'
import { disagrees } from '../../../../domain/model/review'
import type { Run } from '../../../../domain/model/run'
import { clip } from '../../../../domain/model/words'
import { standingIn } from '../../../../domain/results/summary'
import { groupLabel } from '../../../../messages/case'
import { cellMarks, statusLabel } from '../../../../messages/cell'
import { shortScore } from '../../../../messages/figures'
import { say } from '../../../../messages/say'
import { inline, table } from '../../markdown-text'
import { outcomeLine, suggestedLabel } from '../../run-text'
import { joined, withAside } from '../../wording'

export function walkthroughSections(run: Run): string[] {
  const rows = run.cases.map((entry, index) => {
    const { status, review, attempt, cell } = standingIn(run, entry)
    const verdict = withAside(
      inline(joined('comma', [statusLabel(status), ...(cell ? cellMarks(cell) : [])])),
      review && disagrees(review) ? say('record.suggested', { verdict: suggestedLabel(review) }) : '',
    )
    const outcome = attempt ? outcomeLine(attempt) : ''
    const prompt = inline(clip(entry.case.prompt, 80))
    return [`${index + 1}`, prompt, groupLabel(groupOf(entry.case)), outcome, verdict, shortScore(cell?.score ?? null)]
  })
  const header = [
    say('record.prompt'),
    say('record.kind'),
    say('record.outcome'),
    say('record.verdict'),
    say('record.score'),
  ]
  return [`## ${say('record.cases')}`, table(['#', ...header], rows)]
}
