import { isSameText, scriptOf, type Scripted } from '../../domain/judge/conversation'
import { eventsOf, isOfAgent, replyOf, type EvidenceEvent, type Observation } from '../../domain/model/evidence'
import { INTERRUPTED } from '../../messages/outcome'
import { OTHER_PROMPT } from './failures'
import type { ReplyTests } from './reply-tests'

/** Between turns, only these begin a new one. Anything else is the tail of a turn that was cut short. */
export const OPENERS: readonly Observation['type'][] = ['prompt', 'tool-call', 'skill-loaded', 'reply']

/** Numbers an attempt's observations by turn, and sees that each turn ends once, unless the attempt is then cut off. */
export class Turns {
  readonly evidence: EvidenceEvent[] = []
  private turn = 1
  private isOpen = true
  private hasPrompt = false

  /** `tests` are run on the replies of the case's turns. */
  constructor(
    private readonly prompt: string,
    private readonly snapshot: Scripted = {},
    private readonly tests: ReplyTests = () => [],
  ) {}

  /** The case's last turn, as far as it is known. */
  private get lastTurn(): number {
    return scriptOf(this.snapshot, this.evidence).messages.length + 1
  }

  /** Returns the events that the observation added. */
  add(observation: Observation, at: number): EvidenceEvent[] {
    const before = this.evidence.length
    // It says nothing of the agent, so it neither opens a turn nor belongs to a later one.
    if (!isOfAgent(observation)) {
      this.evidence.push({ ...observation, turn: Math.min(this.turn, this.lastTurn), at })
      return this.evidence.slice(before)
    }
    const push = (event: Observation): void => {
      this.evidence.push({ ...event, turn: this.turn, at })
      this.isOpen = event.type !== 'turn-ended'
    }
    if (observation.type === 'prompt' && this.isOpen) {
      // Words typed into a running turn would steer it, so it can no longer speak for the case.
      if (this.hasPrompt) push({ type: 'turn-ended', failure: INTERRUPTED })
      else if (!isSameText(observation.text, this.prompt)) push({ type: 'turn-ended', failure: OTHER_PROMPT })
    }
    if (observation.type === 'prompt') this.hasPrompt = true
    if (!this.isOpen && observation.type === 'turn-ended' && observation.failure?.isCutOff) push(observation)
    if (!this.isOpen && !OPENERS.includes(observation.type)) return this.evidence.slice(before)
    if (!this.isOpen) this.turn += 1
    const isCompletion = observation.type === 'turn-ended' && !observation.failure
    // An agent whose skills are turned off sends no list at all, and its turn must not pass for a miss.
    if (isCompletion && this.turn === 1 && !this.evidence.some(({ type }) => type === 'skills-listed')) {
      push({ type: 'skills-listed', skills: [], includesStaged: false })
    }
    if (isCompletion && this.turn <= this.lastTurn) {
      const own = this.evidence.filter(({ turn }) => turn === this.turn)
      const reply = replyOf(own)
      // A call that the agent turned down as malformed was never put to the user.
      const asked = eventsOf(own, 'question-answered').flatMap(({ answers }) => answers).length
      this.tests(reply, this.turn, asked).forEach(push)
      if (this.turn === this.lastTurn) this.tests(reply, undefined, asked).forEach(push)
    }
    const last = this.evidence.at(-1)
    if (observation.type === 'api-retried' && last?.type === 'api-retried') return []
    const isRepeat =
      observation.type === 'skill-loaded' && last?.type === 'skill-loaded' && last.skill === observation.skill
    if (!(isRepeat && last.copy === observation.copy)) push(observation)
    return this.evidence.slice(before)
  }
}
