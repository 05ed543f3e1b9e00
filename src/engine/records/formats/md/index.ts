import type { Run } from '../../../../domain/model/run'
import { revisionLabel } from '../../../../domain/model/skill'
import { decidedText } from '../../../../messages/gallery'
import { say } from '../../../../messages/say'
import { block, inline, table } from '../../markdown-text'
import { minuteOf, partLabel } from '../../release-text'
import { samplingFacts, walkthroughFacts } from '../../run-text'
import type { Source } from '../../source'
import { caseSection } from './case'
import { releaseSections } from './release'
import { samplingSections } from './sampling'
import { walkthroughSections } from './walkthrough'

export const depth = 'scores'

const KINDS = {
  walkthrough: { title: 'Walkthrough', factsOf: walkthroughFacts, sectionsOf: walkthroughSections },
  sampling: { title: 'Sampling', factsOf: samplingFacts, sectionsOf: samplingSections },
}

function runSections(run: Run, { release, runs, isRelease, kept }: Source): string[] {
  const part = partLabel(run, release?.cases.map((each) => each.case) ?? [])
  const { title, factsOf, sectionsOf } = KINDS[run.kind]
  const { rule } = run.plan.setup
  const facts = [
    ['Revision', revisionLabel(run.revision)],
    ['Started', run.startedAt],
    ['Finished', run.finishedAt ?? 'not finished'],
    ...factsOf(run),
  ]
  return [
    ...(isRelease || runs.length > 1 ? [`## ${title} of ${minuteOf(run.startedAt)}`] : release ? ['## This run'] : []),
    ...(part ? [`> **${part}**`] : []),
    table(
      ['Run', run.id],
      facts.map((row) => row.map(inline)),
    ),
    ...(rule ? ['The routing rule:', block(rule)] : []),
    ...sectionsOf(run),
    // Folded, so that a pull request shows the verdicts first.
    '<details><summary>Evidence</summary>',
    ...run.cases.flatMap((entry, index) => caseSection(run, entry, index, kept)),
    '</details>',
  ]
}

function blindSections({ decided = [] }: Source): string[] {
  const lines = decided.map((each) => `- ${inline(decidedText(each))}`)
  return lines.length > 0 ? [`## ${say('blind.title')}`, say('blind.about'), lines.join('\n')] : []
}

export function render(source: Source): string {
  const { runs, skillName, isRelease } = source
  const sections = [
    `# ${isRelease || !runs[0] ? 'Release record' : KINDS[runs[0].kind].title} of ${inline(skillName)}`,
    ...[...new Set(runs.flatMap(({ label }) => label ?? []))].map((label) => `> **${inline(label)}**`),
    ...releaseSections(source),
    ...runs.flatMap((run) => runSections(run, source)),
    ...blindSections(source),
  ]
  return `${sections.join('\n\n')}\n`
}
