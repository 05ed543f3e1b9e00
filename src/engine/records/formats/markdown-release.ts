import { gateLabel } from '../../../domain/gate/gate'
import { AGENT_NAMES } from '../../../domain/model/agent'
import { revisionLabel } from '../../../domain/model/skill'
import { clip } from '../../../domain/model/words'
import { sampledAgents } from '../../../domain/results/case-standing'
import type { Source } from '../source'
import { block, inline, table } from './markdown-text'
import { partLabel, sampledCell, signedLabel, testerCells } from './release-text'

export function releaseSections({ run, release, signOffs }: Source): string[] {
  const signed = signOffs.flatMap((signOff) => [
    `**${inline(signedLabel(signOff))}**`,
    ...(signOff.note ? [block(signOff.note)] : []),
    ...signOff.waivers.map(({ message, reason }) => `- Waived: ${inline(message)} Reason: ${inline(reason)}`),
  ])
  if (!release) return signed
  const { gate, cases, revision } = release
  const part = partLabel(
    run,
    cases.map((each) => each.case),
  )
  const agents = sampledAgents(cases)
  const rows = cases.map((each) =>
    [
      clip(each.case.prompt, 80),
      testerCells(each)
        .map(({ text }) => text)
        .join(', '),
      ...agents.map((agent) => sampledCell(each, agent).text),
    ].map(inline),
  )
  return [
    `## ${gateLabel(gate)}`,
    `Over all runs, when this was exported${revision ? `, for ${inline(revisionLabel(revision))}` : ''}. ${release.checked}`,
    ...(gate.ready
      ? []
      : [gate.blockers.map(({ message, remedy }) => `- **${inline(message)}** ${inline(remedy)}`).join('\n')]),
    ...signed,
    table(['Case', 'Tester', ...agents.map((agent) => AGENT_NAMES[agent])], rows),
    '## This run',
    ...(part ? [`> **${part}**`] : []),
  ]
}
