import { isSameText } from '../../domain/judge/conversation'
import type { CaseAnswer } from '../../domain/model/case'
import { answerTo } from '../../domain/model/dialogue'
import type { Observation } from '../../domain/model/evidence'
import type { Problem } from '../../domain/model/problem'
import { oneLine } from '../../domain/model/words'
import { problem } from '../../messages/phrase'
import type { Launch } from '../agents/agent'

const ended = (why: Problem): Observation => ({ type: 'turn-ended', failure: { cause: 'unanswered', ...why } })

/** Gives a case's `answers` to the agent's question tool, and checks that the model got exactly those. */
export class Answering {
  /** By the call's id. */
  private readonly given = new Map<string, readonly string[]>()

  /** Live, a question that no answer fits is left to the tester. */
  constructor(
    private readonly answers: readonly CaseAnswer[],
    private readonly isLive: boolean,
  ) {}

  private after(observation: Observation, launch: Launch): Observation[] {
    if (observation.type === 'question-asked') {
      const { id, questions } = observation
      const answers = questions.flatMap((question) => answerTo(question, this.answers) ?? [])
      const open = questions.find((question) => answerTo(question, this.answers) === undefined)
      if (open && !this.isLive) return [ended(problem('answers.none-fits', { question: oneLine(open.text) }))]
      if (!open) this.given.set(id, answers)
      launch.answer?.({ id, questions, answers: open ? null : answers })
      return []
    }
    if (observation.type !== 'question-answered' && observation.type !== 'tool-result') return []
    const given = this.given.get(observation.id)
    this.given.delete(observation.id)
    // A call that the model wrote wrongly is never put to the user, and the model may try again.
    const isLost =
      observation.type === 'question-answered'
        ? given?.some((answer, index) => !isSameText(answer, observation.answers[index] ?? ''))
        : given && observation.status !== 'error'
    return isLost ? [ended(problem('answers.not-received'))] : []
  }

  /** The same observations, with the end of a turn that cannot go as the case says. */
  among(observations: readonly Observation[], launch: Launch): Observation[] {
    return observations.flatMap((observation) => [observation, ...this.after(observation, launch)])
  }
}
