import { say } from '../../../messages/say'
import { MARKS } from '../../skills/exports'
import { bodyOf } from '../formats/md'
import { inline, table } from '../markdown-text'
import type { LibraryFormat } from './member'
import { errorText, hasSummary, standingLabel, summaryHeader, totalsText } from './summary'

export const format: LibraryFormat<string[]> = {
  // A user's text never opens a section with `#`, so these are the record's own headings.
  partOf: (source) => bodyOf(source).map((section) => section.replace(/^#/, '##')),
  join(name, members) {
    const rows = members.map((each) => [each.label, each.standing?.version ?? '', standingLabel(each)].map(inline))
    const sections = [
      `# ${say('library.record.title', { name: inline(name) })}`,
      MARKS.markdown,
      totalsText(members),
      ...(hasSummary(members) ? [table(summaryHeader(), rows)] : []),
      ...members.flatMap((each) => [`## ${inline(each.label)}`, ...(each.part ?? [inline(errorText(each))])]),
    ]
    return `${sections.join('\n\n')}\n`
  },
}
