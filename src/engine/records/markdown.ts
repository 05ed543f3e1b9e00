import type { Run } from '../../domain/run'
import { revisionLabel } from '../../domain/skill'
import { caseSection } from './markdown-case'
import { samplingFacts, samplingSections } from './markdown-sampling'
import { block, inline, table } from './markdown-text'
import { walkthroughFacts, walkthroughSections } from './markdown-walkthrough'

const KINDS = {
  walkthrough: { title: 'Walkthrough', factsOf: walkthroughFacts, sectionsOf: walkthroughSections },
  sampling: { title: 'Sampling', factsOf: samplingFacts, sectionsOf: samplingSections },
}

export function markdownRecord(run: Run): string {
  const { title, factsOf, sectionsOf } = KINDS[run.kind]
  const { rule } = run.plan.setup
  const facts = [
    ['Revision', inline(revisionLabel(run.revision))],
    ['Started', run.startedAt],
    ['Finished', run.finishedAt ?? 'not finished'],
    ...factsOf(run),
  ]
  const sections = [
    `# ${title} of ${inline(run.skillName)}`,
    ...(run.label ? [`> **${inline(run.label)}**`] : []),
    table(['Run', run.id], facts),
    ...(rule ? ['The routing rule:', block(rule)] : []),
    ...sectionsOf(run),
    ...run.cases.flatMap((entry, index) => caseSection(run, entry, index)),
  ]
  return `${sections.join('\n\n')}\n`
}
