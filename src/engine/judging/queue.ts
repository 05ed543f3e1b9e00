import type { Judging } from '../../domain/contract'
import type { JudgeChoice } from '../../domain/model/plan'
import { problemOf } from '../../messages/problem'
import { CANCELLED } from '../attempts/failures'
import { Judge, type JudgeContext } from './judge'

/** The attempts of one run that wait for a judge in the app. They are judged one at a time, in the background. */
export class JudgeQueue {
  /** Resolves when no process or workspace is left. */
  settled: Promise<void> = Promise.resolve()
  private readonly judge: Judge
  private readonly abort = new AbortController()
  private readonly asked = new Set<string>()
  private waiting: readonly string[] = []
  private problem: Judging['problem'] = null

  constructor(
    readonly runId: string,
    choice: JudgeChoice,
    context: JudgeContext,
    private readonly onChange: (ruledId?: string) => void,
  ) {
    this.judge = new Judge(choice, context)
  }

  get state(): Judging {
    return { runId: this.runId, waiting: this.waiting, problem: this.problem }
  }

  /** After a failure it takes no more, since each would spend another call on the same failure. */
  add(attemptIds: readonly string[]): void {
    if (this.problem || this.abort.signal.aborted) return
    const fresh = attemptIds.filter((id) => !this.asked.has(id))
    this.waiting = [...this.waiting, ...fresh]
    for (const id of fresh) {
      this.asked.add(id)
      this.settled = this.settled.then(() => this.take(id))
    }
    this.onChange()
  }

  private async take(id: string): Promise<void> {
    const { signal } = this.abort
    if (!this.waiting.includes(id)) return
    try {
      await this.judge.rule(id, signal)
      this.waiting = this.waiting.filter((each) => each !== id)
    } catch (error) {
      this.waiting = []
      if (!signal.aborted) this.problem = problemOf(error)
    }
    this.onChange(id)
  }

  cancel(): Promise<void> {
    this.waiting = []
    this.abort.abort(CANCELLED)
    this.onChange()
    return this.settled
  }
}
