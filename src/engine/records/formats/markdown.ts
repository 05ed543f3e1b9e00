import { revisionLabel } from '../../../domain/model/skill'
import type { Source } from '../source'
import { caseSection } from './markdown-case'
import { releaseSections } from './markdown-release'
import { samplingSections } from './markdown-sampling'
import { block, inline, table } from './markdown-text'
import { walkthroughSections } from './markdown-walkthrough'
import { samplingFacts, walkthroughFacts } from './run-text'

const KINDS = {
  walkthrough: { title: 'Walkthrough', factsOf: walkthroughFacts, sectionsOf: walkthroughSections },
  sampling: { title: 'Sampling', factsOf: samplingFacts, sectionsOf: samplingSections },
}

export function markdownRecord(source: Source): string {
  const { run } = source
  const { title, factsOf, sectionsOf } = KINDS[run.kind]
  const { rule } = run.plan.setup
  const facts = [
    ['Revision', revisionLabel(run.revision)],
    ['Started', run.startedAt],
    ['Finished', run.finishedAt ?? 'not finished'],
    ...factsOf(run),
  ]
  const sections = [
    `# ${title} of ${inline(run.skillName)}`,
    ...(run.label ? [`> **${inline(run.label)}**`] : []),
    ...releaseSections(source),
    table(
      ['Run', run.id],
      facts.map((row) => row.map(inline)),
    ),
    ...(rule ? ['The routing rule:', block(rule)] : []),
    ...sectionsOf(run),
    // Folded, so that a pull request shows the verdicts first.
    '<details><summary>Evidence</summary>',
    ...run.cases.flatMap((entry, index) => caseSection(run, entry, index)),
    '</details>',
  ]
  return `${sections.join('\n\n')}\n`
}
