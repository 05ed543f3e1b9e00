import type { Loading } from '../domain/model/loading'
import { oneLine } from '../domain/model/words'
import type { Improvement, Probe, Routing, Trial } from '../domain/results/improvement'
import { withLabel } from '../messages/joined'
import { sentences } from '../messages/phrase'
import { conclusionText, loadedLabel, probeKind, roundRemark } from '../messages/routing'
import { say, words } from '../messages/say'
import { clipped, columnWidth, labelled, padded, type Row } from './columns'
import { loadingRows } from './loading-rows'
import { print } from './output'
import { problemLine } from './routing-output'

const PROMPT_COLUMNS = 56

function rightLabel(rate: Pick<Routing, 'count' | 'of'> | undefined): string {
  return rate?.of ? say('overview.trial.right', { count: rate.count, of: rate.of }) : say('routing.not-measured')
}

function probeLabel(probe: Probe): string {
  return clipped(`${probeKind(probe)} ${oneLine(probe.case.prompt)}`.trim(), PROMPT_COLUMNS)
}

/** A description is tried on one agent, so its result cannot show that another cuts it. */
export function printKept(loadings: readonly Loading[]): void {
  if (loadings.length > 0) print(`${say('describe.kept')}\n${labelled(loadingRows(loadings), 13).join('\n')}\n`)
}

export function printTrials(probes: readonly Probe[], current: Trial, tried: Trial): void {
  const cellOf = ({ cases }: Trial, { case: { id, expect } }: Probe): string => {
    const went = expect === 'trigger' ? (cases[id]?.wrong ?? []) : []
    const names = went.map((loaded) => loadedLabel({ loaded, isBuiltIn: false })).join(say('list.comma'))
    return rightLabel(cases[id]) + (names && ` → ${names}`)
  }
  const rows = [
    [say('common.case'), say('overview.trial.current'), say('overview.trial.new')],
    ...probes.map((each) => [probeLabel(each), cellOf(current, each), cellOf(tried, each)]),
  ]
  const widthOf = (column: number): number =>
    columnWidth(
      rows.map((row) => row[column] ?? ''),
      0,
    ) + 1
  const [first, second] = [widthOf(0), widthOf(1)]
  print(rows.map(([label = '', a = '', b = '']) => padded(label, first) + padded(a, second) + b).join('\n'))
}

export function printImprovement(improvement: Improvement): void {
  const { current, rounds, winner } = improvement
  const rows: Row[] = [
    ...(current
      ? [[say('overview.trial.current'), rightLabel(current.right), oneLine(current.description)] as const]
      : []),
    ...rounds.map((each, index): Row => {
      const label = say('improve.round', { round: index + 1 })
      if (!each.trial) return [label, roundRemark(each)]
      return [label, `${rightLabel(each.trial.right)}  ${roundRemark(each)}`, each.trial.description]
    }),
  ]
  if (rows.length > 0) print(`${say('improve.visible')}\n${labelled(rows, 10).join('\n')}\n`)
  const conclusion = conclusionText(improvement)
  if (conclusion) print(problemLine(conclusion))
  if (winner && improvement.conclusion === 'better')
    print(`\n${words(sentences(withLabel(say('overview.trial.new'), winner)))}\n`)
}
