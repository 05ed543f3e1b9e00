import type { Wording } from '../domain/model/phrase'
import type { Problem } from '../domain/model/problem'
import type { Target } from '../domain/model/target'
import { answerOf, closeTo, type Cheapest, type Priced } from '../domain/results/cheapest'
import { dollars } from './amounts'
import { targetLabel } from './cell'
import { phrase, sentences } from './phrase'
import { say, words } from './say'

const NAMED = 3

function named(targets: readonly Target[]): string {
  const names = targets.slice(0, NAMED).map(targetLabel)
  return say('list.first-few', { names, more: targets.length - names.length })
}

const valuesOf = ({ target, cost }: Priced): { name: string; cost: string } => ({
  name: targetLabel(target),
  cost: dollars(cost ?? 0),
})

/** What the costs that are known show. */
function costSentences(cheapest: Cheapest): Wording[] {
  const { status, passing, compared, cases } = cheapest
  const [first, next] = passing.filter(({ cost }) => cost !== null)
  if (!first || !next) return []
  const close = closeTo(cheapest).map(({ target }) => target)
  return [
    phrase(status === 'cheapest' ? 'cheapest.cost' : 'cheapest.among-priced', { ...valuesOf(first), compared }),
    close.length > 0 ? phrase('cheapest.close', { names: named(close) }) : phrase('cheapest.next', valuesOf(next)),
    ...(compared < cases ? [phrase('cheapest.left-out', { count: cases - compared })] : []),
  ]
}

/** The answer, and what it rests on. */
export function cheapestText(cheapest: Cheapest): Problem {
  const { status, cause, passing, undecided, cases, compared } = cheapest
  const answer = answerOf(cheapest)
  const unpriced = passing.flatMap(({ target, cost }) => (cost === null ? target : []))
  const values = { cases, compared, count: passing.length, isPart: compared < cases, isOpen: undecided.length > 0 }
  return {
    message:
      cause === 'different-cases'
        ? phrase('cheapest.not-compared')
        : phrase(`cheapest.${status}`, { ...values, name: answer && targetLabel(answer.target) }),
    remedy: sentences(
      cause && phrase(`cheapest.${cause}`, { names: named(unpriced) }),
      ...costSentences(cheapest),
      undecided.length > 0 && phrase('cheapest.undecided', { names: named(undecided) }),
    ),
  }
}

export function cheapestLine(cheapest: Cheapest): string {
  const { message, remedy } = cheapestText(cheapest)
  return words(sentences(message, remedy))
}

/** As `run --json` and the JSON record give it. */
export function wordedCheapest(cheapest: Cheapest | null): object | null {
  if (!cheapest) return null
  const { status, cause, passing, undecided, cases, compared } = cheapest
  const nameOf = ({ agent, model, key }: Target): object => ({ agent, model, target: key })
  const entryOf = ({ target, cost }: Priced): object => ({ ...nameOf(target), cost })
  const answer = answerOf(cheapest)
  return {
    ...{ status, cause, ...(answer ? entryOf(answer) : { agent: null, model: null, target: null, cost: null }) },
    ...{ cases, compared, passing: passing.map(entryOf), undecided: undecided.map(nameOf) },
    text: cheapestLine(cheapest),
  }
}
