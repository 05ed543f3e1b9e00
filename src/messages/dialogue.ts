import type { Case } from '../domain/model/case'
import { exchangesOf, type Evidence, type EvidenceEvent } from '../domain/model/evidence'
import { AGENT_NAMES, type AgentId } from '../domain/model/agent'
import { isUnanswerable } from '../domain/model/dialogue'
import type { Problem } from '../domain/model/problem'
import { problem } from './phrase'
import { say } from './say'

/** The questions that an event asks with their answers, or that the simulated user has stopped. */
export function dialogueLines(event: EvidenceEvent, evidence: Evidence): string[] {
  if (event.type === 'user-decided') return event.text || event.failure ? [] : [say('dialogue.user-stopped')]
  return exchangesOf(event, evidence).flatMap(({ question: { text: question, options }, answer }) => [
    options.length > 0 ? say('dialogue.asked-with', { question, options }) : say('dialogue.asked', { question }),
    ...(answer === null ? [] : [say('dialogue.answered', { answer })]),
  ])
}

/** What a case has ready for the agent's questions. */
export function dialogueFacts({ answers = [], user }: Case): string[] {
  return [
    ...answers.map((each) => say(each.question ? 'dialogue.case.answer' : 'dialogue.case.option', { ...each })),
    ...(user ? [say('dialogue.case.user', { brief: user.brief, count: user.maxTurns })] : []),
  ]
}

/** For each agent that cannot be sampled on some of these cases. */
export function unanswerableIn(cases: readonly Case[], agents: readonly AgentId[]): Problem[] {
  return agents.flatMap((agent) => {
    const count = cases.filter((each) => isUnanswerable(each, agent, 'headless')).length
    return count > 0 ? problem('answers.unsupported', { name: AGENT_NAMES[agent], count }) : []
  })
}

export function userCallsText(count: number): string | null {
  return count > 0 ? say('user.calls', { count }) : null
}
