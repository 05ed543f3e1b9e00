// Skillwalk can be delayed by a locked database or by its own work. That must not count as the agent's time.
import { statSync } from 'node:fs'
import { isOfAgent, type Observation } from '../../domain/model/evidence'
import type { Place } from '../agents/agent'
import { filesOf } from '../agents/channels'

export const POLL_MS = 50
/** A longer gap between two looks at an agent means that Skillwalk was held up. */
const LONGEST_GAP_MS = 5 * POLL_MS

/** For a time-out. Each call gives the time since the last, less any hold-up. */
export function stopwatch(): () => number {
  let last = performance.now()
  return () => {
    const before = last
    last = performance.now()
    return Math.min(last - before, LONGEST_GAP_MS)
  }
}

/** Gives evidence its time, in milliseconds since the attempt began. */
export class EvidenceClock {
  private startedAt = performance.now()
  private lookedAt = 0
  private heardAt = 0

  constructor(private readonly place: Pick<Place, 'scratch'>) {}

  private get now(): number {
    return performance.now() - this.startedAt
  }

  /** Null for a live agent, which prints to no file. */
  private get writtenAt(): number | null {
    const { stdout, hooks } = filesOf(this.place)
    const [printed, tapped] = [stdout, hooks].map((path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs)
    return printed === undefined ? null : this.now - (Date.now() - Math.max(printed, tapped ?? 0))
  }

  /** Call it after each read of the agent's output. */
  look(hasNews: boolean): void {
    const gap = this.now - this.lookedAt
    const isLate = gap > LONGEST_GAP_MS
    // A headless agent works on meanwhile, and its files say until when. A live one waits for its terminal to be read.
    const writtenAt = isLate ? this.writtenAt : null
    if (isLate && writtenAt === null) this.startedAt += gap - POLL_MS
    if (hasNews) this.heardAt = Math.min(Math.max(writtenAt ?? Infinity, this.lookedAt), this.now)
    this.lookedAt = this.now
  }

  /** What the agent did has the time when it was last heard from, however much later that is put on record. */
  timeOf(observation: Observation): number {
    const isOurs = !isOfAgent(observation) || (observation.type === 'turn-ended' && observation.failure)
    return Math.round(isOurs ? this.now : this.heardAt)
  }
}
