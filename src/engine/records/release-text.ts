import type { Release } from '../../domain/gate/release'
import type { SignOff } from '../../domain/gate/sign-off'
import type { Case } from '../../domain/model/case'
import type { Run } from '../../domain/model/run'
import { revisionLabel } from '../../domain/model/skill'
import type { Cell, CellState } from '../../domain/results/cell'
import { isCounted } from '../../domain/results/gaps'
import type { CaseResult } from '../../domain/results/results'
import { reviewStatus, shownTargets } from '../../domain/results/selections'
import type { Status } from '../../domain/results/summary'
import { cellMarks, cellText, statusLabel, targetLabel } from '../../messages/cell'
import { shortScore } from '../../messages/figures'
import { clearedText, deletionText } from '../../messages/gate'
import { manualLines } from '../../messages/manual'
import { calibrationText } from '../../messages/ruling'
import { say } from '../../messages/say'
import { testName } from '../../messages/test-name'
import type { Source } from './source'
import { joined, minuteOf, withAside } from './wording'

/** The one that the release rests on may be from the skill's review file, and so not among those stored. */
export function shownSignOffs({ release, signOffs }: Source): readonly SignOff[] {
  const current = release?.gate.signOff
  return current && signOffs.every(({ id }) => id !== current.id) ? [current, ...signOffs] : signOffs
}

/** A cell of the release's grid. */
export interface Marked {
  readonly tone: Status | CellState
  readonly text: string
}

export function signedLabel({ tester, createdAt, revision }: SignOff): string {
  return say('record.signed', { tester, time: minuteOf(createdAt), revision: revisionLabel(revision) })
}

export function scopeLabel({ revision }: Release): string {
  return say('record.over-all-runs', { hasRevision: Boolean(revision), revision: revision && revisionLabel(revision) })
}

/** For a shard, a retest or a filtered run, whose figures could be taken for the whole skill's. */
export function partLabel({ cases }: Run, all: readonly Pick<Case, 'id'>[]): string | null {
  const own = new Set(cases.map((entry) => entry.case.id))
  const count = all.filter(({ id }) => own.has(id)).length
  return count < all.length ? say('record.part', { count, total: all.length }) : null
}

export function marked(cell: Cell | undefined): Marked {
  if (!cell) return { tone: 'never-run', text: '' }
  return { tone: cell.state, text: cellText(cell) + (cell.score === null ? '' : ` · ${shortScore(cell.score)}`) }
}

/** The release's grid: a row for each case, with the testers' verdict and then a cell for each target. */
export function gridOf(release: Release): { header: string[]; rows: { case: CaseResult['case']; cells: Marked[] }[] } {
  const targets = shownTargets(release)
  const rows = release.cases.map((each) => {
    const status = reviewStatus(each)
    const testers = [
      ...new Set(each.cells.filter(isCounted).flatMap(({ opinions }) => opinions.map(({ tester }) => tester))),
    ]
    const text = withAside(`${statusLabel(status)} ${shortScore(each.score)}`.trim(), testers.join(say('list.comma')))
    return {
      case: each.case,
      cells: [
        { tone: status, text },
        ...targets.map(({ key }) => marked(each.cells.find(({ target }) => target === key))),
      ],
    }
  })
  const names = targets.map((target) =>
    joined('comma', [targetLabel(target), target.scope !== 'in' && say(`scope.${target.scope}`)]),
  )
  return { header: [say('record.tester'), ...names], rows }
}

/** What else the release check uses, as lists of sentences under their headings. */
export function groundsOf({ release, scripts }: Source): (readonly [string, string[]])[] {
  const tests = scripts.map(
    ({ report, createdAt }) =>
      [
        say('record.script-tests', { time: minuteOf(createdAt) }),
        report.results
          .filter(({ status }) => !release || status !== 'manual')
          .map(({ suite, name, status }) => say('record.script-test', { suite, name: testName(name), status })),
      ] as const,
  )
  const lists = [
    [say('record.cleared'), release?.cleared.map(clearedText) ?? []],
    [say('record.deleted'), (release?.deletions ?? []).map(deletionText)],
    ...(release?.judges.map(calibrationText) ?? []),
    ...tests,
    [say('manual.heading'), release?.manual.flatMap((item) => manualLines(item, minuteOf)) ?? []],
  ] as const
  return lists.filter(([, items]) => items.length > 0)
}

export function standingText(status: Status, cell: Cell | null): string {
  return [joined('comma', [statusLabel(status), ...(cell ? cellMarks(cell) : [])]), shortScore(cell?.score ?? null)]
    .filter(Boolean)
    .join(' · ')
}
