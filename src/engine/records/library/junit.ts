import { MARKS } from '../../skills/exports'
import { documentOf, suitesOf, unreadSuite, type Suites } from '../formats/junit'
import type { LibraryFormat } from './member'
import { errorText } from './summary'

export const format: LibraryFormat<Suites> = {
  // A CI server knows a test by its suite, so two skills of one name go by their paths.
  partOf: (source, { label }) => suitesOf({ ...source, skillName: label }),
  join: (name, members) =>
    documentOf(
      name,
      members.map((each) => each.part ?? unreadSuite(each.label, errorText(each))),
      MARKS.markdown,
    ),
}
