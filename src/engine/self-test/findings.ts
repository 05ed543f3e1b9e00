import { outcomeOf } from '../../domain/judge/outcome'
import { eventsOf, replyOf, type Evidence, type Failure, type FailureCause } from '../../domain/model/evidence'
import type { Problem } from '../../domain/model/problem'
import type { Attempt } from '../../domain/model/run'
import type { Findings } from '../../domain/model/self-test'
import { clip, oneLine } from '../../domain/model/words'
import { reasonText } from '../../messages/outcome'
import { say, words } from '../../messages/say'
import { selfTestProblem } from '../../messages/self-test'

export const TURN_SECONDS = 180
/** What the built-in skill's scripts print. It is in none of its files. */
const PRINTED = 'Check number: 4757'
const OF_THE_MODEL: readonly FailureCause[] = ['login', 'api-error', 'rate-limit', 'unavailable']

type Tried = Pick<Attempt, 'evidence' | 'model'>

const failureIn = (evidence: Evidence): Failure | undefined => eventsOf(evidence, 'turn-ended')[0]?.failure ?? undefined

const hasAnswer = (evidence: Evidence): boolean =>
  evidence.some(({ type }) => type === 'reply' || type === 'tool-call' || type === 'skill-loaded')

/** A real attempt's remedy speaks of its case, which the user cannot edit here. */
function inOwnWords({ message, remedy }: Problem): Problem {
  return { message, remedy: words(remedy).replace(/([Rr])un the case again/, '$1un the self-test again') }
}

function loginIn({ evidence, model }: Tried): Findings['login'] {
  const failure = failureIn(evidence)
  if (failure && OF_THE_MODEL.includes(failure.cause)) return inOwnWords(failure)
  if (hasAnswer(evidence)) return say('self-test.answered', { model, isNamed: model !== null })
  return failure?.cause === 'timeout' ? selfTestProblem('no-answer', { seconds: TURN_SECONDS }) : undefined
}

/** Why this turn's evidence is not what it should be, if so. */
function faultIn(evidence: Evidence, mustLoad: boolean): Problem | undefined {
  const failure = failureIn(evidence)
  if (failure?.cause === 'timeout') return selfTestProblem('no-end', { seconds: TURN_SECONDS })
  if (failure) return inOwnWords(failure)
  const { outcome, reason } = outcomeOf(evidence)
  if (reason) return inOwnWords(reasonText(reason))
  if (mustLoad === (outcome === 'loaded')) return undefined
  if (!mustLoad) return selfTestProblem('loaded')
  // Only the instructions tell of the script.
  if (typeof scriptIn(evidence) === 'string') return selfTestProblem('load-unseen')
  return selfTestProblem('not-loaded', { reply: clip(oneLine(replyOf(evidence)), 200) })
}

function scriptIn(evidence: Evidence): string | Problem {
  const results = eventsOf(evidence, 'tool-result')
  if (results.some(({ output }) => output.includes(PRINTED))) return say('self-test.ran')
  const call = eventsOf(evidence, 'tool-call').findLast(({ command }) => /check\.(sh|cmd)/.test(command ?? ''))
  const result = results.find(({ id }) => id === call?.id)
  if (!call) return selfTestProblem('not-run')
  const said = clip(oneLine(result?.output ?? ''), 300)
  return selfTestProblem(result?.status === 'denied' ? 'refused' : 'broke', { command: call.summary, said })
}

/** What the attempts show: the one that must load the skill, and once it is made, the one that must not. */
export function findingsIn(first: Tried, second?: Tried): Findings {
  const all = second ? [first, second] : [first]
  const logins = all.map(loginIn)
  const login = logins.find((each) => typeof each === 'object') ?? logins[0]
  const failure = failureIn(first.evidence)
  if (failure?.fault === 'no-shell') return { login, script: inOwnWords(failure) }
  if (all.some(({ evidence }) => outcomeOf(evidence).reason?.code === 'not-listed'))
    return { login, listed: selfTestProblem('not-told') }
  const fault = faultIn(first.evidence, true) ?? (second && faultIn(second.evidence, false))
  if (fault || !second) return { login, evidence: fault }
  return { login, evidence: say('self-test.read'), script: scriptIn(first.evidence) }
}
