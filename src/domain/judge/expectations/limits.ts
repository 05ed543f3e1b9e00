import { eventsOf, isOfAgent, tokensOf, type Evidence } from '../../model/evidence'
import { sum } from '../../model/statistics'
import { fail, pass, UNFINISHED, unknown, UNSEEN, type Reader } from './reading'

function atMost(measure: (events: Evidence) => number | null, code: 'seconds' | 'tokens' | 'tool-calls'): Reader {
  return (limit, { events, isComplete, isStated }) => {
    if (!isComplete) return UNFINISHED
    const used = isStated ? null : measure(events)
    if (used === null) return UNSEEN
    return (used <= Number(limit) ? pass : fail)({ code, used })
  }
}

/** From the agent's start, less the time that it spent waiting for the tester. */
function workedSeconds(evidence: Evidence, skipsRetries = false): number {
  const events = evidence.filter(isOfAgent)
  let asked = 0
  const worked = events.map((event, index) => {
    const isWaiting = asked > 0
    asked = Math.max(
      0,
      asked + Number(event.type === 'permission-asked') - Number(event.type === 'permission-answered'),
    )
    const before = events[index - 1]
    const isRetrying = skipsRetries && (event.type === 'api-retried' || before?.type === 'api-retried')
    return isWaiting || isRetrying || before?.type === 'turn-ended' ? 0 : event.at - (before?.at ?? 0)
  })
  return Math.ceil(sum(worked) / 100) / 10
}

/** The call that loads a skill does not count, even in the agent that loads it by reading a file. */
function toolCalls(events: Evidence): number {
  const isRead = (index: number): boolean => events[index - 1]?.type === 'tool-result'
  const reads = events.filter((event, index) => event.type === 'skill-loaded' && event.inferred && isRead(index))
  return eventsOf(events, 'tool-call').filter(({ isSkillRequest }) => !isSkillRequest).length - reads.length
}

/** A provider that counts nothing reports zero, and a turn with no count may have used any number. */
function tokens(events: Evidence): number | null {
  const counted = new Set(eventsOf(events, 'usage').flatMap(({ turn, inputTokens }) => (inputTokens > 0 ? turn : [])))
  return events.every(({ turn }) => counted.has(turn)) ? tokensOf(events) : null
}

/** If the agent reported the end of a wait late, the wait includes the call's own time. A pass must then count the wait too. */
export const withinSeconds: Reader = (limit, conversation, ...rest) => {
  const reading = atMost(workedSeconds, 'seconds')(limit, conversation, ...rest)
  const { events } = conversation
  // A slow provider is not the skill's fault.
  if (reading.result === 'fail' && workedSeconds(events, true) <= Number(limit))
    return unknown({ code: 'api-waited', used: workedSeconds(events) })
  if (reading.result !== 'pass' || !eventsOf(events, 'permission-answered').some(({ isLate }) => isLate)) return reading
  const whole = workedSeconds(events.filter(({ type }) => type !== 'permission-asked'))
  return whole <= Number(limit) ? reading : unknown({ code: 'wait-unknown', used: whole })
}
export const withinTokens = atMost(tokens, 'tokens')
export const withinToolCalls = atMost(toolCalls, 'tool-calls')
