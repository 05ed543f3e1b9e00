import { isQuestionTool } from '../../domain/model/dialogue'
import { eventsOf, type Evidence, type Observation } from '../../domain/model/evidence'

const ANSWERED: Observation = { type: 'permission-answered' }

/**
 * Some agents tell of the tester's answer only when the call that it allowed has ended. For those, the key that answers
 * is taken as the answer, and the agent's own late word on it is dropped.
 */
export class Answers {
  private open = 0
  /** Answered by a key, and not yet told of by the agent. */
  private early = 0
  private readonly fresh: Observation[] = []

  constructor(private readonly answerKeys: RegExp | undefined) {}

  pressed(keys: string): void {
    if (this.open === 0 || !this.answerKeys?.test(keys)) return
    this.open -= 1
    this.early += 1
    this.fresh.push(ANSWERED)
  }

  /** What the agent has done since the last call, after the answers that were given meanwhile. */
  among(observations: readonly Observation[]): Observation[] {
    const all = this.fresh.splice(0)
    for (const observation of observations) {
      const { type } = observation
      if (type === 'turn-ended') this.open = this.early = 0
      if (type === 'permission-asked') this.open += 1
      if (type === 'permission-answered' && this.early > 0) {
        this.early -= 1
        continue
      }
      if (type === 'permission-answered') this.open = Math.max(0, this.open - 1)
      all.push(observation)
    }
    return all
  }
}

/** If the model has called something beside its question, either could be on the screen, and an answer's Enter could allow a command. */
export function asksAlone(evidence: Evidence): boolean {
  const turn = evidence.filter((event) => event.turn === evidence.at(-1)?.turn)
  const open = turn.slice(turn.findLastIndex(({ type }) => type === 'tool-result') + 1)
  const waiting = eventsOf(turn, 'permission-asked').length - eventsOf(turn, 'permission-answered').length
  const calls = [...eventsOf(open, 'tool-call'), ...eventsOf(open, 'permission-asked')]
  return waiting <= 1 && calls.every(({ tool }) => isQuestionTool(tool))
}
