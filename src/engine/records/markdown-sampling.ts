import { agentReports, haltLabel, pinnedRows, sideLabel, type AgentReport } from '../../domain/agent-report'
import { GROUP_LABELS, groupOf, type Case } from '../../domain/case'
import { cellLabel, takenBy } from '../../domain/cell-label'
import { figureRows } from '../../domain/figures'
import { AGENT_NAMES, type AgentId, type Run } from '../../domain/run'
import { agentsOf, cellOf, countVerdicts, samplingOf, verdictsLabel, type Sampling } from '../../domain/sampling'
import { setupLabel } from '../../domain/setup'
import { STATUS_LABELS } from '../../domain/standing'
import { clip } from '../../domain/words'
import { distinct, inline, table } from './markdown-text'

export function samplingFacts(run: Run): string[][] {
  const sampling = samplingOf(run)
  const attempts = run.cases.flatMap((entry) => entry.attempts)
  const setupOf = (agent: AgentId): string =>
    distinct(attempts.map((each) => (each.agent === agent && each.setup ? setupLabel(each.setup) : null)))
  return [
    ['Samples', `${sampling.plan.sampling.samples} of each case on each agent`],
    ...agentsOf(run).map((agent) => [`Set-up of ${AGENT_NAMES[agent]}`, setupOf(agent)]),
    ...(sampling.plan.sampling.candidate ? [['Candidate description', sampling.plan.sampling.candidate]] : []),
    ['Verdicts', verdictsLabel(countVerdicts(sampling))],
  ]
}

function cellText(sampling: Sampling, snapshot: Case, agent: AgentId): string {
  const cell = cellOf(sampling, snapshot, agent)
  const takers = takenBy(cell, sampling.skillName)
  return [
    cell.verdict === 'not-measured' ? cellLabel(cell) : `${STATUS_LABELS[cell.verdict]} ${cellLabel(cell)}`,
    ...(cell.isFlaky ? ['flaky'] : []),
    ...(takers.length > 0 ? [`taken by ${inline(distinct(takers))}`] : []),
  ].join(', ')
}

/** As plain text. */
export function figureTable(reports: readonly AgentReport[]): [header: string[], rows: string[][]] {
  const columns = reports.map((report) => [
    ...pinnedRows(report),
    ...figureRows(report.figures).map(
      ({ name, value, detail }) => [name, detail ? `${value}, ${detail}` : value] as const,
    ),
  ])
  const rows = (columns[0] ?? []).map(([name], index) => [name, ...columns.map((column) => column[index]?.[1] ?? '')])
  return [['', ...reports.map(({ agent }) => AGENT_NAMES[agent])], rows]
}

export function baselineLines(reports: readonly AgentReport[]): string[] {
  return reports.flatMap(({ agent, baseline }) =>
    baseline
      ? `${AGENT_NAMES[agent]}. With the skill: ${sideLabel(baseline.withSkill)}. Without: ${sideLabel(baseline.baseline)}. ${baseline.advice}`
      : [],
  )
}

export function samplingSections(run: Run): string[] {
  const sampling = samplingOf(run)
  const reports = agentReports(sampling)
  const agents = agentsOf(run)
  const remarks = reports.flatMap((report) =>
    report.remarks.map(({ problem }) => `${problem.message} ${problem.remedy}`),
  )
  const baselines = baselineLines(reports).map((line) => `- ${line}`)
  const [header, figures] = figureTable(reports)
  const rows = sampling.cases.map((each, index) => [
    ...[`${index + 1}`, inline(clip(each.prompt, 80)), GROUP_LABELS[groupOf(each)]],
    ...agents.map((agent) => cellText(sampling, each, agent)),
  ])
  return [
    ...[...run.halts.map(haltLabel), ...remarks].map((text) => `> ${inline(text)}`),
    ...[
      '## Figures',
      table(
        header,
        figures.map((row) => row.map(inline)),
      ),
      'The range after a rate is its 95% Wilson interval.',
    ],
    ...(baselines.length > 0 ? ['## Baseline', baselines.join('\n')] : []),
    ...['## Cases', table(['#', 'Prompt', 'Kind', ...agents.map((agent) => AGENT_NAMES[agent])], rows)],
  ]
}
