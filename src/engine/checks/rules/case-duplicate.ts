import type { Case } from '../../../domain/model/case'
import { ownMocksOf } from '../../../domain/model/mocks'
import { problem } from '../../../messages/phrase'
import type { Report, Rule } from '../rule'

export const caseDuplicate: Rule = {
  id: 'case-duplicate',
  check({ cases: { cases } }) {
    const seen = new Map<string, Case>()
    return cases.flatMap((each): Report[] => {
      // With other files, follow-ups or preparation, one prompt is another case.
      if (each.unprepared) return []
      const context = JSON.stringify([
        each.fixtures?.map(({ path }) => path),
        each.workspace?.written,
        ownMocksOf(each),
        each.followUps,
        each.answers,
        each.user,
      ])
      const key =
        context +
        each.prompt
          .normalize('NFKC')
          .toLowerCase()
          .replace(/\s+|[?.!。]+$/g, '')
      const first = seen.get(key)?.source
      if (!first) seen.set(key, each)
      if (!first || !each.source) return []
      return [
        {
          severity: 'warning',
          ...each.source,
          ...problem('finding.case-duplicate', { file: first.file, line: first.line }),
        },
      ]
    })
  },
}
