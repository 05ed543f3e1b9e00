import type { Judging } from '../../domain/contract'
import type { JudgeChoice } from '../../domain/model/plan'
import type { Run } from '../../domain/model/run'
import { isJudgeable } from '../../domain/results/ruled'
import { refusal } from '../../messages/problem'
import type { JudgeContext } from '../judging/judge'
import { JudgeQueue } from '../judging/queue'
import { loadAttempt } from '../store/attempts'

/** The judges at work in the app, one for a run. */
export class Judgings {
  private readonly queues = new Map<string, JudgeQueue>()

  constructor(
    private readonly context: JudgeContext,
    private readonly onChange: (ruledId?: string) => void,
  ) {}

  get state(): Judging[] {
    return [...this.queues.values()].map(({ state }) => state)
  }

  get settled(): Promise<unknown> {
    return Promise.all([...this.queues.values()].map(({ settled }) => settled))
  }

  private open(runId: string, choice: JudgeChoice): JudgeQueue {
    const queue = new JudgeQueue(runId, choice, this.context, this.onChange)
    this.queues.set(runId, queue)
    return queue
  }

  /** Begins again, with the controls. */
  async start(runId: string, choice: JudgeChoice, attemptIds: readonly string[]): Promise<void> {
    const before = this.queues.get(runId)
    if (before?.state.waiting.length) throw refusal('ruling.busy')
    await before?.settled
    this.open(runId, choice).add(attemptIds)
  }

  /** A live attempt has ended its turns, and its files are kept. */
  follow({ id, plan: { judge } }: Run, attemptId: string): void {
    if (!judge) return
    const attempt = loadAttempt(this.context.db, attemptId)
    // One that has ended was left by the tester, or stopped because they withdrew their trust.
    if (attempt.endedAt || attempt.rulings || !isJudgeable(attempt)) return
    const queue = this.queues.get(id) ?? this.open(id, judge)
    queue.add([attemptId])
  }

  /** One run's, or all. */
  async cancel(runId?: string): Promise<void> {
    const own = [...this.queues.values()].filter((queue) => (runId ?? queue.runId) === queue.runId)
    await Promise.all(own.map((queue) => queue.cancel()))
    for (const queue of own) if (this.queues.get(queue.runId) === queue) this.queues.delete(queue.runId)
    if (own.length > 0) this.onChange()
  }
}
