import { csvOf, rowsIn, type Row } from '../formats/csv'
import type { LibraryFormat } from './member'
import { errorText } from './summary'

/** A skill with no case still has a row, so that none is missed. */
export const format: LibraryFormat<Row[]> = {
  partOf: rowsIn,
  join(_, members) {
    const rows = members.flatMap((each) => {
      const { name: skill, path, part = [], standing } = each
      const own = part.length > 0 ? part : [{ reason: errorText(each) || standing?.label }]
      return own.map((row) => ({ ...row, skill, path }))
    })
    return csvOf(rows, ['skill', 'path'])
  },
}
