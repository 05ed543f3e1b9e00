import { AGENT_NAMES, type AgentId } from '../domain/model/agent'
import type { Case } from '../domain/model/case'
import { revisionLabel } from '../domain/model/skill'
import { clip, oneLine } from '../domain/model/words'
import { agentReports, haltLabel, pinnedRows, sideLabel, type AgentReport } from '../domain/results/agent-report'
import { cellLabel, takenBy } from '../domain/results/cell-label'
import { explainExplicit } from '../domain/results/diagnosis'
import { figureRows } from '../domain/results/figures'
import {
  cellOf,
  countVerdicts,
  openSlots,
  samplesIn,
  standingSamples,
  verdictsLabel,
  type Sampling,
} from '../domain/results/sampling'
import { counted } from '../messages/amounts'
import { outcomeLabel } from '../messages/outcome'
import { print } from './output'

const INDENT = ' '.repeat(24)

function printCase(sampling: Sampling, snapshot: Case, agent: AgentId): void {
  const cell = cellOf(sampling, snapshot, agent)
  const { verdict, samples, reason } = cell
  const label =
    verdict === 'not-measured' ? cellLabel(cell) : `${verdict === 'fail' ? 'FAIL' : 'pass'} ${cellLabel(cell)}`
  print(
    `  ${(label + (cell.isFlaky ? ', flaky' : '')).padEnd(INDENT.length - 3)} ${clip(oneLine(snapshot.prompt), 90)}`,
  )
  const takers = takenBy(cell, sampling.skillName)
  const explicit = standingSamples({ samples: samplesIn(sampling, snapshot.id, agent) }).filter(
    ({ purpose }) => purpose === 'explicit',
  )
  const notes = [
    ...samples.filter(({ triggering }) => triggering === 'fail').map(({ outcome }) => `${outcomeLabel(outcome)}.`),
    ...(takers.length > 0 ? [`The prompt was taken by ${takers.join(', ')}.`] : []),
    ...samples.flatMap(({ unmet }) => unmet.map((text) => `Not met: ${text}`)),
    ...(samples.some(({ hasDrifted }) => hasDrifted) ? ['A known answer has to be right in every sample.'] : []),
    ...(samples.some(({ unticked }) => unticked > 0)
      ? ['Its checklist is not judged until you tick it in the app.']
      : []),
    // A halt is told once, after the cases.
    ...(reason && !sampling.halts.some(({ problem }) => problem.message === reason.message) && samples.length > 0
      ? [reason.message]
      : []),
    ...explicit.flatMap((sample) => {
      const problem = explainExplicit(sample) ?? sample.reason
      return problem && verdict !== 'pass' ? `${problem.message} ${problem.remedy}` : []
    }),
  ]
  for (const note of new Set(notes)) print(INDENT + oneLine(note))
}

function printAgent(sampling: Sampling, report: AgentReport): void {
  const { agent, figures, baseline, remarks } = report
  const line = (name: string, value: string): void => print(`  ${name.padEnd(INDENT.length - 2)}${value}`)
  print(`\n${AGENT_NAMES[agent]}`)
  for (const each of sampling.cases) printCase(sampling, each, agent)
  print('')
  for (const [name, value] of pinnedRows(report)) line(name, value)
  for (const { name, value, detail } of figureRows(figures)) line(name, detail ? `${value}, ${detail}` : value)
  if (baseline) {
    line('With the skill', sideLabel(baseline.withSkill))
    line('Without it', sideLabel(baseline.baseline))
    print(`  ${baseline.advice}`)
  }
  for (const { kind, problem } of remarks) {
    const flag = kind === 'nothing-loaded' ? '--explicit does that' : '--send-descriptions tries the other setting'
    print(`\n  ${problem.message}\n  ${problem.remedy} ${flag}.`)
  }
}

export function staleWarning({ revision }: Sampling, stale: ReadonlySet<string>): string {
  return [
    `The skill or its cases have changed, so the results of ${counted(stale.size, 'case')} are stale.`,
    `This sampling keeps the revision ${revisionLabel(revision)} and the cases that it began with. Start a new one with --agent.`,
  ].join('\n')
}

export function printSampling(sampling: Sampling, stale: ReadonlySet<string>): void {
  for (const report of agentReports(sampling)) printAgent(sampling, report)
  for (const halt of sampling.halts) print(`\n${haltLabel(halt)}\n${halt.problem.remedy}`)
  if (stale.size > 0) print(`\n${staleWarning(sampling, stale)}`)
  print(
    `\n${verdictsLabel(countVerdicts(sampling))}. Run ${sampling.id}, revision ${revisionLabel(sampling.revision)}.`,
  )
  const { unmade, unmeasured } = openSlots(sampling)
  if (unmade.length > 0) print(`--resume makes the ${counted(unmade.length, 'attempt')} left.`)
  if (unmeasured.length > 0) print(`--retry makes the ${counted(unmeasured.length, 'unmeasured attempt')} again.`)
}
