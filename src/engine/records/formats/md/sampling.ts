import { groupOf } from '../../../../domain/model/case'
import type { Run } from '../../../../domain/model/run'
import { clip } from '../../../../domain/model/words'
import { agentReports } from '../../../../domain/results/agent-report'
import { cellIn, samplingOf } from '../../../../domain/results/sampling'
import { groupLabel } from '../../../../messages/case'
import { columnLabel } from '../../../../messages/column'
import { say } from '../../../../messages/say'
import { inline, table } from '../../markdown-text'
import { marked } from '../../release-text'
import { baselineLines, figureTable, samplingNotes } from '../../run-text'

export function samplingSections(run: Run): string[] {
  const sampling = samplingOf(run)
  const reports = agentReports(sampling)
  const names = reports.map((column) => inline(columnLabel(column, reports)))
  const baselines = baselineLines(reports).map((line) => `- ${inline(line)}`)
  const [header, figures] = figureTable(reports)
  const rows = sampling.cases.map((each, index) => [
    ...[`${index + 1}`, inline(clip(each.prompt, 80)), groupLabel(groupOf(each))],
    ...reports.map((column) => inline(marked(cellIn(sampling, each, column)).text)),
  ])
  return [
    ...samplingNotes(sampling, reports).map((text) => `> ${inline(text)}`),
    ...[
      `## ${say('record.figures')}`,
      table(
        header.map(inline),
        figures.map((row) => row.map(inline)),
      ),
      say('record.interval-about'),
    ],
    ...(baselines.length > 0 ? [`## ${say('record.baseline')}`, baselines.join('\n')] : []),
    ...[`## ${say('record.cases')}`, table(['#', say('record.prompt'), say('record.kind'), ...names], rows)],
  ]
}
