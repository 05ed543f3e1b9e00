// What a mock says to one call, and what is recorded of it.
import { mocksNamedBy, namesMock, wantedCallOf } from '../../domain/judge/expectations/mock-calls'
import type { Expectation } from '../../domain/model/expectation'
import { LIMITS } from '../../domain/model/limits'
import type { MockCall } from '../../domain/model/mocks'
import { clip, closest } from '../../domain/model/words'
import { unmetOf } from './conditions'
import type { MockResponse } from './mock-file'
import type { Mock } from './mock-set'
import { filled } from './template'

export type Answer = Pick<MockResponse, 'result' | 'stderr' | 'exitCode'>

/** `shown` is the input as people read it. */
export type Answerer = (name: string, input: unknown, shown: string) => Answer

type Found = Pick<MockCall, 'answer' | 'fixture' | 'takes'> & { readonly said: Answer }

const refused = (stderr: string): Answer => ({ result: '', stderr, exitCode: 1 })
// Not translated: the model reads these.
const [NO_ANSWER, NOT_VALID] = ['This call cannot be answered now.', 'These arguments are not valid:']

/** The one with the fewest conditions unmet, and among those the one that reads most alike. */
function nearestOf({ responses }: Mock, input: unknown): MockResponse | undefined {
  const counts = responses.map(({ match }) => unmetOf(match, input).length)
  const near = responses.filter((_, index) => counts[index] === Math.min(...counts))
  const texts = near.map(({ match }) => JSON.stringify(match))
  return near[Math.max(0, texts.indexOf(closest(clip(JSON.stringify(input), 500), texts) ?? ''))]
}

function answerOf(mock: Mock, input: unknown): Found {
  const at = (line = 1): string => `${mock.from}:${line}`
  const unmet = unmetOf(mock.expect, input)
  // The expectation that stands for `expect` fails the case.
  if (unmet.length > 0) return { answer: 'error', fixture: at(), said: refused(`${NOT_VALID} ${unmet.join(', ')}`) }
  const response = mock.responses.find(({ match }) => unmetOf(match, input).length === 0)
  if (!response) {
    const nearest = nearestOf(mock, input)
    const takes = nearest && clip(JSON.stringify(nearest.match), 300)
    return { answer: 'missing', fixture: at(nearest?.line), takes, said: refused(NO_ANSWER) }
  }
  const { text, lacking } = filled(response.result, input, mock.beside)
  if (lacking) return { answer: 'missing', fixture: at(response.line), takes: lacking, said: refused(NO_ANSWER) }
  const answer = response.exitCode === 0 ? 'ok' : 'error'
  return { answer, fixture: at(response.line), said: { ...response, result: text } }
}

function isSelected(expectation: Expectation, name: string, input: unknown): boolean {
  if (expectation.kind === 'mock_order' || !mocksNamedBy(expectation).some((each) => namesMock(each, name)))
    return false
  const wanted = wantedCallOf(expectation.value)
  return unmetOf(wanted.with ?? {}, input).length === 0 && (!wanted.unless || unmetOf(wanted.unless, input).length > 0)
}

export function answererOf(
  mocks: readonly Mock[],
  expectations: readonly Expectation[],
  record: (call: MockCall) => void,
): Answerer {
  return (name, input, shown) => {
    const call = { name, input: clip(shown, LIMITS.toolTextCharacters) }
    const mock = mocks.find((each) => each.name === name)
    try {
      if (mock) {
        const { said, ...found } = answerOf(mock, input)
        const selectedBy = expectations.flatMap((each, index) => (isSelected(each, name, input) ? index : []))
        record({ ...call, ...found, selectedBy })
        return said
      }
    } catch {
      // A pattern ran out of time, or a file is not text. Either way nothing is known of the answer.
    }
    const meant = closest(
      name,
      mocks.map((each) => each.name),
    )
    const nearest = mock ?? mocks.find((each) => each.name === meant)
    record({ ...call, answer: 'missing', fixture: nearest && `${nearest.from}:1`, selectedBy: [] })
    return refused(NO_ANSWER)
  }
}
