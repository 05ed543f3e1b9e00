import { EXPECTS } from '../../../domain/model/case'
import { groupBy } from '../../../domain/model/group'
import { revisionLabel } from '../../../domain/model/skill'
import { isCounted } from '../../../domain/results/gaps'
import type { CaseResult } from '../../../domain/results/results'
import { groupLabel } from '../../../messages/case'
import { say } from '../../../messages/say'
import { MARKS } from '../../skills/exports'
import { linesOf } from '../lines'
import { inline } from '../markdown-text'
import { rememberedIn } from '../run-text'
import type { Source } from '../source'
import { dayOf } from '../wording'

export const depth = 'run'

const ITEM = /^(\s*(?:[-*+]\s+|\d+[.)]\s+|\d+、\s*))(?:\[[ xX]?\]\s*)?/

function lacksOnlyReview({ state, gaps, cells }: CaseResult): boolean {
  const hasPass = cells.some((cell) => isCounted(cell) && cell.state === 'pass')
  return hasPass && state !== 'fail' && gaps.every(({ need }) => need === 'review')
}

/** The author's manual_cases.md with a tick for each case that passed, or for a skill with none a list in that form. */
export function render(source: Source): string {
  const {
    runs: [run],
    release,
    checklist,
    skillName,
  } = source
  // A sampling's own record asks for no tester.
  const isSampling = !source.isRelease && run?.kind === 'sampling'
  const isPass = (each: CaseResult): boolean => each.state === 'pass' || (isSampling && lacksOnlyReview(each))
  // A retest or a shard holds only some of the cases, so each case's latest result is used.
  const cases =
    release?.cases.map((each) => ({ ...each.case, isPass: isPass(each) })) ??
    [...groupBy(linesOf(source), (line) => line.case.id).values()].flatMap((own) =>
      own.slice(0, 1).map((first) => ({ ...first.case, isPass: own.every(({ verdict }) => verdict === 'pass') })),
    )
  const passed = new Set(cases.filter((each) => each.isPass).map(({ id }) => id))
  const box = (id: string): string => (passed.has(id) ? '[x] ' : '[ ] ')
  const revision = release?.revision ?? run?.revision
  const ticks = say('record.ticks', {
    hasRevision: Boolean(revision),
    revision: revision && inline(revisionLabel(revision)),
    kind: run?.kind ?? 'none',
    day: run && dayOf(run.startedAt),
  })
  const granted = source.runs.flatMap(rememberedIn).map((grant) => `\n\n> ${inline(say('grant.line', { grant }))}`)
  const footer = `${granted.join('')}\n\n> ${ticks} ${MARKS.ticked}\n`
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
  return [`# ${inline(skillName)}`, ...sections].join('\n\n') + `${footer}> ${say('record.listed')} ${MARKS.listed}\n`
}
