import { revisionLabel } from '../domain/model/skill'
import { oneLine } from '../domain/model/words'
import type { Cell } from '../domain/results/cell'
import type { RunComparison } from '../domain/results/comparison'
import { JOBS } from '../engine/history/jobs'
import { readTestable } from '../engine/skills/content'
import { findSkill } from '../engine/skills/discovery'
import { identify } from '../engine/skills/identity'
import type { Db } from '../engine/store/database'
import { closeDatabase } from '../engine/store/owners'
import { listRuns } from '../engine/store/runs'
import { cellLabel } from '../messages/cell'
import { columnPhrase } from '../messages/column'
import { changesLabel, figureChangeText } from '../messages/figures'
import { sentences } from '../messages/phrase'
import { refusal } from '../messages/problem'
import { say, words } from '../messages/say'
import { clipped, labelled, type Row } from './columns'
import { openStore } from './opening'
import { EXIT, print, printJson, type Exit, type JsonOption } from './output'
import { runNamed } from './run-named'

/** `runs` are newest first. */
function chosen(runs: ReturnType<typeof listRuns>, name: string, first?: string, second = 'latest'): [string, string] {
  const after = runNamed(second, runs, name)
  const earlier = runs.find(({ id, isAside }) => id !== after && !isAside)?.id
  const before = first === undefined ? earlier : runNamed(first, runs, name)
  if (!before) throw refusal('compare.one-run', { name })
  if (before === after) throw refusal('compare.same-run', { id: after })
  return [before, after]
}

function whatChanged({ changed }: RunComparison): string {
  const changes = changed.map((name) => say(`changed.${name}`))
  if (changes.length > 1)
    return words(sentences(say('history.compare.several', { changes }), say('history.compare.several.remedy')))
  return changes[0] ? say('history.compare.one', { change: changes[0] }) : say('history.compare.nothing')
}

export function changedCaseLines({ cases }: RunComparison): string[] {
  const rows = cases.map(({ prompt, kind, before, after, ...name }): Row => [
    say(`history.case-change.${kind}`),
    clipped(oneLine(prompt), 100),
    say('cli.pair', { name: columnPhrase(name), text: `${cellLabel(before)} → ${cellLabel(after)}` }),
  ])
  return labelled(rows, 12)
}

function printComparison(comparison: RunComparison): void {
  const { runs, figures, shared, unshared } = comparison
  const sides = runs.map(({ id, startedAt, revision }, index): Row => [
    say(index === 0 ? 'compare.before' : 'compare.after'),
    `${id}  ${startedAt.slice(0, 10)}  ${revisionLabel(revision)}`,
  ])
  print([changesLabel(comparison), ...labelled(sides, 8)].join('\n'))
  if (shared === 0) return
  const shifts = figures.flatMap((figure): Row[] => {
    const { name, before, after } = figureChangeText(figure)
    return figure.shift
      ? [[name, say('compare.figure', { before, after, shift: say(`history.shift.${figure.shift}`) })]]
      : []
  })
  const blocks = [[whatChanged(comparison)], changedCaseLines(comparison), labelled(shifts, 12)]
  for (const lines of blocks) if (lines.length > 0) print(`\n${lines.join('\n')}`)
  print(`\n${say('history.compare.scope', { shared, unshared })}`)
}

export function comparisonJson({ cases, ...rest }: RunComparison): object {
  const sideOf = ({ state, attemptIds }: Cell): object => ({ state, attemptIds })
  return {
    ...rest,
    cases: cases.map((each) => ({
      id: each.after.caseId,
      ...each,
      before: sideOf(each.before),
      after: sideOf(each.after),
    })),
  }
}

/** Finding no regression is a pass only where both runs measured something. */
export function exitOfComparison({ cases, figures }: RunComparison): Exit {
  if (cases.some(({ kind }) => kind === 'regression')) return EXIT.failed
  const isMeasured = figures.some(({ name, shift }) => name.endsWith('Rate') && shift !== null)
  return isMeasured && cases.every(({ kind }) => kind !== 'unknown') ? EXIT.passed : EXIT.notMeasured
}

export async function comparisonAt(
  db: Db,
  folder: string,
  before?: string,
  after?: string,
): Promise<{ name: string; comparison: RunComparison }> {
  const { skill } = await readTestable(folder)
  const { name } = skill
  return { name, comparison: JOBS.compareRuns(db, ...chosen(listRuns(db, identify(db, skill)), name, before, after)) }
}

export async function compare(
  given: string,
  before: string | undefined,
  after: string | undefined,
  { json }: JsonOption,
): Promise<Exit> {
  const folder = await findSkill(given)
  const db = openStore()
  try {
    const { comparison } = await comparisonAt(db, folder, before, after)
    if (json) await printJson(() => comparisonJson(comparison))
    else printComparison(comparison)
    return exitOfComparison(comparison)
  } finally {
    closeDatabase(db)
  }
}
