import { clip } from '../../../../domain/model/words'
import { blockerText } from '../../../../messages/blocker'
import { checkedLabel, gateLabel, waiverText } from '../../../../messages/gate'
import { sentences } from '../../../../messages/phrase'
import { say, words } from '../../../../messages/say'
import { block, inline, table } from '../../markdown-text'
import { gridOf, groundsOf, scopeLabel, shownSignOffs, signedLabel } from '../../release-text'
import type { Source } from '../../source'

export function releaseSections(source: Source): string[] {
  const [{ release }, signOffs] = [source, shownSignOffs(source)]
  const signed = signOffs.flatMap((signOff) => [
    `**${inline(signedLabel(signOff))}**`,
    ...(signOff.note ? [block(signOff.note)] : []),
    ...signOff.waivers.map(
      (each) =>
        `- ${say('record.md.waived', { message: inline(words(waiverText(each, release?.gate))), reason: inline(each.reason) })}`,
    ),
  ])
  if (!release) return signed
  const { gate } = release
  const { header, rows } = gridOf(release)
  const blockers = gate.blockers
    .map(blockerText)
    .map(({ message, remedy }) => `- **${inline(words(message))}** ${inline(words(remedy))}`)
  return [
    `## ${gateLabel(gate)}`,
    inline(words(sentences(scopeLabel(release), checkedLabel(release)))),
    ...(gate.ready ? [] : [blockers.join('\n')]),
    ...signed,
    table(
      [say('record.case'), ...header.map(inline)],
      rows.map((row) => [clip(row.case.prompt, 80), ...row.cells.map(({ text }) => text)].map(inline)),
    ),
    ...groundsOf(source).flatMap(([title, items]) => [
      `### ${title}`,
      items.map((item) => `- ${inline(item)}`).join('\n'),
    ]),
  ]
}
