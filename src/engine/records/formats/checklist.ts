import { EXPECTS } from '../../../domain/model/case'
import { groupBy } from '../../../domain/model/group'
import { revisionLabel } from '../../../domain/model/skill'
import { resultsOf } from '../../../domain/results/results'
import { groupLabel } from '../../../messages/case'
import type { Source } from '../source'
import { inline } from './markdown-text'

const ITEM = /^(\s*(?:[-*+]\s+|\d+[.)]\s+|\d+、\s*))(?:\[[ xX]?\]\s*)?/

/** The author's manual_cases.md with a tick for each case that passed, or for a skill with none a list in that form. */
export function checklistRecord({ run, release, checklist }: Source): string {
  const results = [...groupBy(resultsOf(run), (result) => result.case.id).values()]
  // A retest or a shard holds only some of the cases, so it goes by where each stands now.
  const standings = release?.cases.map(({ case: each, status, sampled }) => ({
    ...each,
    isPass:
      run.kind === 'walkthrough'
        ? status === 'pass'
        : sampled.length > 0 && sampled.every(({ verdict, stale }) => verdict === 'pass' && !stale),
  }))
  const cases =
    standings ||
    results.flatMap((own) =>
      own.slice(0, 1).map((first) => ({ ...first.case, isPass: own.every(({ verdict }) => verdict === 'pass') })),
    )
  const passed = new Set(cases.filter(({ isPass }) => isPass).map(({ id }) => id))
  const box = (id: string): string => (passed.has(id) ? '[x] ' : '[ ] ')
  const revision = (standings && release?.revision) || run.revision
  const footer = `\n\n> A tick is a pass, on ${inline(revisionLabel(revision))}, as of the ${run.kind} of ${run.startedAt.slice(0, 10)}.\n`
  if (checklist) {
    const lines = checklist.text.trimEnd().split('\n')
    for (const [number, id] of checklist.cases) {
      const line = lines[number - 1] ?? ''
      lines[number - 1] = ITEM.test(line)
        ? line.replace(ITEM, `$1${box(id)}`)
        : line.replace(/^\s*\|?\s*/, `$&${box(id)}`)
    }
    return lines.join('\n') + footer
  }
  const sections = EXPECTS.flatMap((expect) => {
    const items = cases
      .filter((each) => each.expect === expect)
      .map(({ id, prompt }) => `- ${box(id)}${inline(prompt)}`)
    return items.length > 0 ? [`## ${groupLabel(expect)}`, items.join('\n')] : []
  })
  return [`# ${inline(run.skillName)}`, ...sections].join('\n\n') + footer
}
