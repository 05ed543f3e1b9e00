import type { Run } from '../../../../domain/model/run'
import { revisionLabel } from '../../../../domain/model/skill'
import { decidedText } from '../../../../messages/gallery'
import { say } from '../../../../messages/say'
import { MARKS } from '../../../skills/exports'
import { block, inline, table } from '../../markdown-text'
import { partLabel } from '../../release-text'
import { samplingFacts, walkthroughFacts } from '../../run-text'
import type { Source } from '../../source'
import { minuteOf } from '../../wording'
import { caseSection } from './case'
import { releaseSections } from './release'
import { samplingSections } from './sampling'
import { walkthroughSections } from './walkthrough'

export const depth = 'scores'

const KINDS = {
  walkthrough: { factsOf: walkthroughFacts, sectionsOf: walkthroughSections },
  sampling: { factsOf: samplingFacts, sectionsOf: samplingSections },
}

function runSections(run: Run, { release, runs, isRelease, kept }: Source): string[] {
  const part = partLabel(run, release?.cases.map((each) => each.case) ?? [])
  const { factsOf, sectionsOf } = KINDS[run.kind]
  const { rule } = run.plan.setup
  const facts = [
    [say('record.version'), revisionLabel(run.revision)],
    [say('record.started'), minuteOf(run.startedAt)],
    [say('record.finished'), run.finishedAt ? minuteOf(run.finishedAt) : say('record.not-finished')],
    ...factsOf(run),
  ]
  const heading = say('record.run-heading', { kind: run.kind, time: minuteOf(run.startedAt) })
  return [
    ...(isRelease || runs.length > 1 ? [`## ${heading}`] : release ? [`## ${say('record.this-run')}`] : []),
    ...(part ? [`> **${part}**`] : []),
    table(
      [say('record.run'), run.id],
      facts.map((row) => row.map(inline)),
    ),
    ...(rule ? [say('record.rule'), block(rule)] : []),
    ...sectionsOf(run),
    // Folded, so that a pull request shows the verdicts first.
    `<details><summary>${say('record.evidence')}</summary>`,
    ...run.cases.flatMap((entry, index) => caseSection(run, entry, index, kept)),
    '</details>',
  ]
}

function blindSections({ decided = [] }: Source): string[] {
  const lines = decided.map((each) => `- ${inline(decidedText(each))}`)
  return lines.length > 0 ? [`## ${say('blind.title')}`, say('blind.about'), lines.join('\n')] : []
}

export function bodyOf(source: Source): string[] {
  const { runs } = source
  return [
    ...[...new Set(runs.flatMap(({ label }) => label ?? []))].map((label) => `> **${inline(label)}**`),
    ...releaseSections(source),
    ...runs.flatMap((run) => runSections(run, source)),
    ...blindSections(source),
  ]
}

export function render(source: Source): string {
  const { runs, skillName, isRelease } = source
  const name = inline(skillName)
  const sections = [
    `# ${isRelease || !runs[0] ? say('record.md.release-title', { name }) : say('record.md.run-title', { name, kind: runs[0].kind })}`,
    MARKS.markdown,
    ...bodyOf(source),
  ]
  return `${sections.join('\n\n')}\n`
}
