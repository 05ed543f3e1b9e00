import type { Case } from '../domain/model/case'
import { exchangesOf, type Evidence, type EvidenceEvent } from '../domain/model/evidence'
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

export function userCallsText(count: number): string | null {
  return count > 0 ? say('user.calls', { count }) : null
}
