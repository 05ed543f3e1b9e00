import { outcomeOf } from '../../domain/judge/outcome'
import { eventsOf, replyOf, type Evidence, type Failure, type FailureCause } from '../../domain/model/evidence'
import type { Phrase } from '../../domain/model/phrase'
import { isProblem, type Problem } from '../../domain/model/problem'
import type { Attempt } from '../../domain/model/run'
import type { Findings } from '../../domain/model/self-test'
import { clip, oneLine } from '../../domain/model/words'
import { reasonText } from '../../messages/outcome'
import { phrase, problem } from '../../messages/phrase'
import { withRetry } from '../attempts/failures'

export const TURN_SECONDS = 180
/** What the built-in skill's scripts print. It is in none of its files. */
// Not translated: it is matched in the output of a script.
const PRINTED = 'Check number: 4757'
const OF_THE_MODEL: readonly FailureCause[] = ['login', 'api-error', 'rate-limit', 'unavailable']

type Tried = Pick<Attempt, 'evidence' | 'model'>

const failureIn = (evidence: Evidence): Failure | undefined => eventsOf(evidence, 'turn-ended')[0]?.failure ?? undefined

const hasAnswer = (evidence: Evidence): boolean =>
  evidence.some(({ type }) => type === 'reply' || type === 'tool-call' || type === 'skill-loaded')

function loginIn({ evidence, model }: Tried): Findings['login'] {
  const failure = failureIn(evidence)
  if (failure && OF_THE_MODEL.includes(failure.cause)) return withRetry(failure, 'selfTest')
  if (hasAnswer(evidence)) return phrase('self-test.answered', { model, isNamed: model !== null })
  return failure?.cause === 'timeout' ? problem('self-test.no-answer', { seconds: TURN_SECONDS }) : undefined
}

/** Why this turn's evidence is not what it should be, if so. */
function faultIn(evidence: Evidence, mustLoad: boolean): Problem | undefined {
  const failure = failureIn(evidence)
  if (failure?.cause === 'timeout') return problem('self-test.no-end', { seconds: TURN_SECONDS })
  if (failure) return withRetry(failure, 'selfTest')
  const { outcome, reason } = outcomeOf(evidence)
  // The usual remedies are about the user's skill and cases, and this skill is built in.
  if (reason) return { message: reasonText(reason).message, remedy: phrase('self-test.try-again') }
  if (mustLoad === (outcome === 'loaded')) return undefined
  if (!mustLoad) return problem('self-test.loaded')
  // Only the instructions tell of the script.
  if (!isProblem(scriptIn(evidence))) return problem('self-test.load-unseen')
  return problem('self-test.not-loaded', { reply: clip(oneLine(replyOf(evidence)), 200) })
}

function scriptIn(evidence: Evidence): Phrase | Problem {
  const results = eventsOf(evidence, 'tool-result')
  if (results.some(({ output }) => output.includes(PRINTED))) return phrase('self-test.ran')
  const call = eventsOf(evidence, 'tool-call').findLast(({ command }) => /check\.(sh|cmd)/.test(command ?? ''))
  const result = results.find(({ id }) => id === call?.id)
  if (!call) return problem('self-test.not-run')
  const said = clip(oneLine(result?.output ?? ''), 300)
  return problem(result?.status === 'denied' ? 'self-test.refused' : 'self-test.broke', { command: call.summary, said })
}

/** What the attempts show: the one that must load the skill, and once it is made, the one that must not. */
export function findingsIn(first: Tried, second?: Tried): Findings {
  const all = second ? [first, second] : [first]
  const logins = all.map(loginIn)
  const login = logins.find(isProblem) ?? logins[0]
  const failure = failureIn(first.evidence)
  if (failure?.fault === 'no-shell') return { login, script: withRetry(failure, 'selfTest') }
  if (all.some(({ evidence }) => outcomeOf(evidence).reason?.code === 'not-listed'))
    return { login, listed: problem('self-test.not-told') }
  const fault = faultIn(first.evidence, true) ?? (second && faultIn(second.evidence, false))
  if (fault || !second) return { login, evidence: fault }
  return { login, evidence: phrase('self-test.read'), script: scriptIn(first.evidence) }
}
