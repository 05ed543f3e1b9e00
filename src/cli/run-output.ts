import type { AgentId } from '../domain/model/agent'
import type { Case } from '../domain/model/case'
import { revisionLabel } from '../domain/model/skill'
import { targetIn } from '../domain/model/target'
import { clip, oneLine } from '../domain/model/words'
import { agentReports, type AgentReport } from '../domain/results/agent-report'
import { passesNeeded } from '../domain/results/cell'
import { explainExplicit } from '../domain/results/remarks'
import {
  cellIn,
  countCells,
  openSlots,
  resultsOfSampling,
  samplesIn,
  standingSamples,
  type Sampling,
} from '../domain/results/sampling'
import { counted } from '../messages/amounts'
import { cellLabel, cellReasons, targetLabel } from '../messages/cell'
import { figureRows } from '../messages/figures'
import { reasonText } from '../messages/outcome'
import { baselineAdvice, haltLabel, remarkText, sideLabel, verdictsLabel } from '../messages/sampling'
import { words } from '../messages/say'
import { print } from './output'
import type { Ended } from './run-job'

const INDENT = ' '.repeat(24)

function printCase(sampling: Sampling, snapshot: Case, agent: AgentId): void {
  const cell = cellIn(sampling, snapshot, agent)
  const { state, takenBy, precededBy, reason } = cell
  const label = (state === 'fail' ? 'FAIL ' : state === 'pass' ? 'pass ' : '') + cellLabel(cell)
  print(
    `  ${(label + (cell.isFlaky ? ', flaky' : '')).padEnd(INDENT.length - 3)} ${clip(oneLine(snapshot.prompt), 90)}`,
  )
  const explicit = standingSamples({ samples: samplesIn(sampling, snapshot.id, agent) }).filter(
    ({ purpose }) => purpose === 'explicit',
  )
  // A halt is told once, after the cases.
  const isHalt =
    reason && sampling.halts.some(({ problem }) => words(problem.message) === words(reasonText(reason).message))
  const notes = [
    ...cellReasons(isHalt ? { ...cell, reason: null } : cell),
    ...(takenBy.length > 0 ? [`The prompt was taken by ${takenBy.join(', ')}.`] : []),
    ...(precededBy.length > 0 ? [`The skill loaded only after ${precededBy.join(', ')}.`] : []),
    ...(passesNeeded(cell) === null ? ['A known answer has to be right in every sample.'] : []),
    ...explicit.flatMap((sample) => {
      const shown = explainExplicit(sample)
      const problem = shown ? remarkText(shown) : sample.reason && reasonText(sample.reason)
      return problem && state !== 'pass' ? `${words(problem.message)} ${words(problem.remedy)}` : []
    }),
  ]
  for (const note of new Set(notes)) print(INDENT + oneLine(note))
}

function printAgent(sampling: Sampling, report: AgentReport): void {
  const { agent, baseline, remarks } = report
  const line = (name: string, value: string): void => print(`  ${name.padEnd(INDENT.length - 2)}${value}`)
  print(`\n${targetLabel(targetIn(sampling.plan, agent))}`)
  for (const each of sampling.cases) printCase(sampling, each, agent)
  print('')
  for (const { name, value, detail } of figureRows(report)) line(name, detail ? `${value}, ${detail}` : value)
  if (baseline) {
    line('With the skill', sideLabel(baseline.withSkill))
    line('Without it', sideLabel(baseline.baseline))
    print(`  ${baselineAdvice(baseline)}`)
  }
  for (const kind of remarks) {
    const problem = remarkText(kind, agent)
    const flag = kind === 'nothing-loaded' ? '--explicit does that' : '--send-descriptions tries the other setting'
    print(`\n  ${words(problem.message)}\n  ${words(problem.remedy)} ${flag}.`)
  }
}

export function staleWarning({ sampling: { revision }, stale }: Ended): string {
  return [
    `The skill or its cases have changed, so the results of ${counted(stale.size, 'case')} are stale.`,
    `This sampling keeps the revision ${revisionLabel(revision)} and the cases that it began with. Start a new one.`,
  ].join('\n')
}

export function printSampling({ sampling, stale }: Ended): void {
  for (const report of agentReports(sampling)) printAgent(sampling, report)
  for (const halt of sampling.halts) print(`\n${haltLabel(halt)}\n${words(halt.problem.remedy)}`)
  if (stale.size > 0) print(`\n${staleWarning({ sampling, stale })}`)
  if (!sampling.id) return
  print(
    `\n${verdictsLabel(countCells(resultsOfSampling(sampling)))}. Run ${sampling.id}, revision ${revisionLabel(sampling.revision)}.`,
  )
  const { unmade, unmeasured } = openSlots(sampling)
  if (unmade.length > 0) print(`--resume makes the ${counted(unmade.length, 'attempt')} left.`)
  if (unmeasured.length > 0) print(`--retry makes the ${counted(unmeasured.length, 'unmeasured attempt')} again.`)
}
