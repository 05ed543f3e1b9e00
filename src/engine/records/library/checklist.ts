import { say } from '../../../messages/say'
import { MARKS } from '../../skills/exports'
import { render } from '../formats/checklist'
import { inline } from '../markdown-text'
import type { LibraryFormat } from './member'
import { errorText } from './summary'

/** Each author's checklist is kept as it is written, so a rule sets them apart. */
export const format: LibraryFormat<string> = {
  partOf: (source) => render(source).trimEnd(),
  join(name, members) {
    const sections = members.flatMap((each) => [
      '---',
      `**${inline(each.path)}**`,
      each.part ?? inline(errorText(each)),
    ])
    return `${[`# ${say('library.record.title', { name: inline(name) })}`, MARKS.markdown, ...sections].join('\n\n')}\n`
  },
}
