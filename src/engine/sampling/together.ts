import type { AgentChoice } from '../../domain/model/plan'
import type { Problem } from '../../domain/model/problem'
import type { Halt } from '../../domain/model/run'
import { sum } from '../../domain/model/statistics'
import type { Slot } from '../../domain/results/digest'
import type { Progress, Sampling } from '../../domain/results/sampling'
import { problemOf } from '../../messages/problem'
import type { RunContext } from '../attempts/context'
import { Probes } from '../attempts/probes'
import { write } from '../store/database'
import { loadSampling, setHalts } from '../store/runs'
import { withHalt } from './halts'
import { Pool, type Allowance } from './pool'
import { STOPPED } from './sampler'
import { Samplings } from './samplings'

/** A sampling that is on record, and what is to be made of it. */
export interface Member {
  readonly id: string
  readonly folder: string
  readonly agents: readonly AgentChoice[]
  readonly count: number
  readonly choose: (sampling: Sampling) => readonly Slot[]
  readonly onChange: (sampling: Sampling, whole: Progress) => void
}

/** Many samplings on one pool of workers. Only a few are open at a time, so the cost of each does not grow with their number. */
export class Together {
  /** By id: the samplings that could not be made. */
  readonly errors = new Map<string, Problem>()
  private readonly pool: Pool
  private readonly probes: Probes
  private readonly open = new Set<Samplings>()
  private unopened: number
  private wake = (): void => undefined

  constructor(
    private readonly members: readonly Member[],
    allowance: Allowance,
    private readonly context: Pick<RunContext, 'db' | 'env' | 'dataFolder' | 'allowsNetwork'>,
  ) {
    this.pool = new Pool(allowance)
    const due = members.filter(({ count }) => count > 0)
    this.probes = new Probes(
      due.map(({ id, folder }) => ({ folder, load: () => ({ ...loadSampling(context.db, id), folder }) })),
    )
    this.unopened = sum(members.map(({ count }) => count))
  }

  private get progresses(): Progress[] {
    return [...this.open].flatMap(({ state }) => state?.progress ?? [])
  }

  private get waiting(): number {
    return sum(this.progresses.map(({ total, done, running }) => total - done - running.length))
  }

  /** Those that a free worker could take. */
  private get queued(): number {
    return this.waiting - sum(this.progresses.map(({ held = 0 }) => held))
  }

  private get progress(): Progress {
    const { allowance, started, running, ended, room } = this.pool
    const left = running + Math.min(this.waiting + this.unopened, room)
    const paused = this.progresses.flatMap((each) => each.paused)
    const secondsEach = ended.ms / ended.attempts / 1000
    return {
      ...{ done: started - running, total: started - running + left },
      running: this.progresses.flatMap((each) => each.running),
      secondsLeft: ended.attempts > 0 ? secondsEach * Math.ceil(left / allowance.concurrency) : null,
      paused: [...new Map(paused.map((name) => [JSON.stringify(name), name])).values()],
    }
  }

  /** Null while any of its columns may still be started. */
  private haltsOf({ agents }: Member): Halt[] | null {
    const halts = agents.flatMap((column) => this.pool.haltOf(column) ?? [])
    return halts.length < agents.length ? null : halts.reduce<Halt[]>((all, halt) => withHalt(all, halt, agents), [])
  }

  private async begin({ id, folder, choose, onChange }: Member): Promise<void> {
    const onError = (error: unknown): void => void this.errors.set(id, problemOf(error))
    const samplings: Samplings = new Samplings({
      ...{ ...this.context, pool: this.pool, probes: this.probes, onError },
      onChange: () => {
        const { state } = samplings
        if (state) onChange(state, this.progress)
        this.wake()
      },
    })
    this.open.add(samplings)
    await samplings
      .open(id, folder)
      .then(() => samplings.make(choose))
      .catch(onError)
    void samplings.settled.then(() => this.open.delete(samplings))
  }

  /** Resolves when no process or workspace is left. */
  async run(): Promise<void> {
    const { db } = this.context
    const halted = new Map<string, Halt[]>()
    for (const member of this.members.filter(({ count }) => count > 0)) {
      // The next is made ready while the last attempts of those before it wait, so that no worker is idle.
      while (!this.haltsOf(member) && this.queued >= this.pool.allowance.concurrency)
        await new Promise<void>((resolve) => (this.wake = resolve))
      const halts = this.haltsOf(member)
      this.unopened -= member.count
      if (halts) halted.set(member.id, halts)
      else await this.begin(member)
    }
    await Promise.all([...this.open].map(({ settled }) => settled))
    write(db, () => halted.forEach((halts, id) => setHalts(db, id, halts)))
  }

  cancel(): void {
    this.pool.halt({ agent: null, problem: STOPPED })
    for (const samplings of this.open) void samplings.cancel()
    this.wake()
  }
}
