import type { Unmatched } from '../domain/model/case-filter'
import type { Problem } from '../domain/model/problem'
import { clip } from '../domain/model/words'
import { problem } from './phrase'

export function unmatchedText(unmatched: Unmatched): Problem {
  if ('name' in unmatched) return problem('cli.run.no-such-case', { text: unmatched.name })
  const { tag, known, isAmongNamed: isChosen } = unmatched
  return problem('cli.run.no-such-tag', { tag, isChosen, count: known.length, tags: clip(known.join(', '), 300) })
}
