import { AGENT_NAMES, type AgentId } from '../../../domain/model/agent'
import { groupOf, type Case } from '../../../domain/model/case'
import type { Run } from '../../../domain/model/run'
import { clip } from '../../../domain/model/words'
import { agentReports, haltLabel } from '../../../domain/results/agent-report'
import { cellLabel, takenBy } from '../../../domain/results/cell-label'
import { agentsOf, cellOf, samplingOf, type Sampling } from '../../../domain/results/sampling'
import { STATUS_LABELS } from '../../../domain/results/standing'
import { groupLabel } from '../../../messages/case'
import { inline, table } from './markdown-text'
import { baselineLines, distinct, figureTable } from './run-text'

function cellText(sampling: Sampling, snapshot: Case, agent: AgentId): string {
  const cell = cellOf(sampling, snapshot, agent)
  const takers = takenBy(cell, sampling.skillName)
  return [
    cell.verdict === 'not-measured' ? cellLabel(cell) : `${STATUS_LABELS[cell.verdict]} ${cellLabel(cell)}`,
    ...(cell.isFlaky ? ['flaky'] : []),
    ...(takers.length > 0 ? [`taken by ${inline(distinct(takers))}`] : []),
  ].join(', ')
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
    ...[`${index + 1}`, inline(clip(each.prompt, 80)), groupLabel(groupOf(each))],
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
