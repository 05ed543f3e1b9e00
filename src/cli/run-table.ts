// A sampling with too many columns to give each a block of its own.
import { targetsOf } from '../domain/model/target'
import { oneLine } from '../domain/model/words'
import type { AgentReport } from '../domain/results/agent-report'
import { asksNothing, type Cell } from '../domain/results/cell'
import { cellIn, type Sampling } from '../domain/results/sampling'
import { dollars } from '../messages/amounts'
import { targetLabel } from '../messages/cell'
import { percent } from '../messages/figures'
import { say } from '../messages/say'
import { clipped } from './columns'
import { printTable } from './library/table'
import { print } from './output'

const LINE_WIDTH = 120
const LEAST_PROMPT = 24

function signOf({ state, isFlaky }: Cell, isOpen: boolean): string {
  if (state === 'pass') return isFlaky ? '~' : '✓'
  if (state === 'fail') return '✕'
  return isOpen || state === 'not-judged' ? '·' : '?'
}

/** Numbered, so that the grid's columns are narrow however long the models' names are. */
function printTargets(sampling: Sampling, reports: readonly AgentReport[]): void {
  const labels = targetsOf(sampling.plan).map(targetLabel)
  const rates = ['triggerRate', 'falseTriggerRate'] as const
  const hasCost = reports.some(({ figures }) => figures.cost.mean !== null)
  const names = [...rates, ...(hasCost ? (['cost'] as const) : [])].map((name) => say(`figure.${name}`))
  const rows = reports.map((report, index) => {
    const { figures } = report
    const passed = sampling.cases.filter((each) => cellIn(sampling, each, report).state === 'pass').length
    const cost = figures.cost.mean === null ? say('figure.none') : dollars(figures.cost.mean)
    return [
      ...[String(index + 1), labels[index] ?? '', `${passed}/${sampling.cases.length}`],
      ...rates.map((name) => percent(figures[name])),
      ...(hasCost ? [cost] : []),
    ]
  })
  printTable(['#', say('library.column.targets'), say('column.passed'), ...names], rows)
}

export function printGrid(sampling: Sampling, reports: readonly AgentReport[]): void {
  print('')
  printTargets(sampling, reports)
  print('')
  const numbers = reports.map((_, index) => String(index + 1))
  const room = (process.stdout.columns || LINE_WIDTH) - numbers.join('  ').length - 3
  printTable(
    [...numbers, say('common.case')],
    sampling.cases.map((each) => [
      ...reports.map((column) => signOf(cellIn(sampling, each, column), asksNothing(each))),
      clipped(oneLine(each.prompt), Math.max(LEAST_PROMPT, room)),
    ]),
  )
  print(`
${say('column.legend')}
${say('column.figures-elsewhere')}`)
}
