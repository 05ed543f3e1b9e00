import type { Leg, LibraryRun } from '../../domain/model/library'
import type { Problem } from '../../domain/model/problem'
import { sum } from '../../domain/model/statistics'
import type { TargetChoice } from '../../domain/model/target'

type Tally = Pick<LibraryRun, 'done' | 'passed' | 'failed'>

/** How far a run over a library has come. */
export class Legs {
  phase: LibraryRun['phase'] = 'moving'
  private at = 0
  /** By leg. */
  private readonly tallies: Tally[] = []

  constructor(private legs: readonly Leg[]) {}

  /** Undefined after the last. */
  get current(): Leg | undefined {
    return this.legs[this.at]
  }

  private edit(change: Partial<Leg>): void {
    if (this.current) this.legs = this.legs.with(this.at, { ...this.current, ...change })
  }

  /** A leg's size is first the board's, which may be out of date by the time that it begins. */
  resize(size: number): void {
    this.edit({ size })
  }

  advance(tally: Tally): void {
    this.tallies[this.at] = tally
  }

  fail(problem: Problem): void {
    this.edit({ problem })
  }

  next(): void {
    this.at++
    this.phase = 'moving'
  }

  get state(): LibraryRun {
    const { phase, legs, at, tallies } = this
    return {
      ...{ phase, legs, at },
      done: sum(legs.slice(0, at).map(({ size }) => size)) + (tallies[at]?.done ?? 0),
      passed: sum(tallies.map(({ passed }) => passed)),
      failed: sum(tallies.map(({ failed }) => failed)),
    }
  }
}

/** One choice serves every skill, and a skill cannot be its own neighbour. */
export function choiceFor(folder: string, { agent, setup }: TargetChoice): TargetChoice {
  return { agent, setup: { ...setup, neighbours: setup.neighbours.filter((each) => each !== folder) } }
}
