import { conversationOf } from '../judge/conversation'
import { expectationsOf, isForTester } from '../judge/expectations'
import { judgeAttempt, type Judgement } from '../judge/judgement'
import type { Case } from '../model/case'
import type { Expectation } from '../model/expectation'
import { opinionsOf, ticksOf } from '../model/opinion'
import { filledIn, isControl, judgeKey, revealedAt, tickOf, type JudgeId, type Ruling } from '../model/ruling'
import type { Attempt } from '../model/run'
import { clip } from '../model/words'

/** One item that a tester ticked blind, beside the model's answer. Null is "cannot tell". */
export interface Compared {
  readonly item: string
  readonly tester: boolean
  readonly model: boolean | null
}

/** A ruling, as results need it. Whether it counts is for `resultsOf` to say. */
export interface RulingDigest extends JudgeId, Pick<Ruling, 'askedModel' | 'createdAt' | 'elsewhere'> {
  readonly controls: 'passed' | 'failed' | null
  readonly isAnswered: boolean
  /** How many of its items wait, hidden, for a tester's ticks. */
  readonly held: number
  readonly compared: readonly Compared[]
  /** What the attempt comes to with its answers. Null where they decide nothing, or a tester has decided. */
  readonly decides: { readonly verdict: 'pass' | 'fail'; readonly unmet: readonly Unmet[] } | null
}

type Unmet = Pick<Expectation, 'kind' | 'value' | 'turn'>

const ITEM_CHARACTERS = 200

export function unmetIn({ expectations }: Judgement): Unmet[] {
  return expectations
    .filter((each) => each.result === 'fail')
    .map(({ kind, value, turn }) => ({ kind, value, ...(turn && { turn }) }))
}

export function checklistOf(snapshot: Case): string[] {
  return expectationsOf(snapshot)
    .filter(isForTester)
    .map(({ value }) => value)
}

/** Whether a model can be asked: the attempt has a checklist, and Skillwalk saw all of a fair try at it. */
export function isJudgeable(attempt: Attempt, { expectations }: Judgement = judgeAttempt(attempt)): boolean {
  if (attempt.purpose !== 'test' || !expectations.some((each) => isForTester(each) && each.detail.code !== 'void'))
    return false
  const { isComplete, isStated } = conversationOf(attempt.case, attempt.evidence)
  return isComplete && !isStated
}

export function rulingDigests(attempt: Attempt, judgement: Judgement): RulingDigest[] | undefined {
  const { rulings, reviews } = attempt
  if (!rulings) return undefined
  const shownAt = revealedAt(attempt)
  const blind = ticksOf(opinionsOf(reviews.filter(({ createdAt }) => shownAt !== null && createdAt <= shownAt)))
  const opinions = opinionsOf(reviews)
  const isOpen = shownAt !== null && judgement.result === 'not-measured' && !opinions.some(({ verdict }) => verdict)
  const checklist = checklistOf(attempt.case)

  function decidedBy(ruling: Ruling): RulingDigest['decides'] {
    const judged = judgeAttempt(attempt, filledIn(ticksOf(opinions), ruling))
    const { result: verdict } = judged
    return verdict === 'pass' || verdict === 'fail' ? { verdict, unmet: unmetIn(judged) } : null
  }

  return rulings.map((ruling): RulingDigest => {
    const { agent, model, askedModel, createdAt, elsewhere, fault, hasPassedControls } = ruling
    // A judge that was asked twice must not have one tick count twice.
    const isFirst = ruling === rulings.find((each) => !each.fault && judgeKey(each) === judgeKey(ruling))
    const items = isFirst ? ruling.items : []
    return {
      ...{ agent, model, askedModel, createdAt, elsewhere, isAnswered: !fault },
      controls: isControl(fault) ? 'failed' : hasPassedControls ? 'passed' : null,
      held: shownAt === null ? items.length : 0,
      compared: items.flatMap((item, index) => {
        const [tester, value] = [blind[index], checklist[index]]
        return typeof tester === 'boolean' && value !== undefined
          ? { item: clip(value, ITEM_CHARACTERS), tester, model: tickOf(item) }
          : []
      }),
      decides: isFirst && isOpen && hasPassedControls ? decidedBy(ruling) : null,
    }
  })
}
