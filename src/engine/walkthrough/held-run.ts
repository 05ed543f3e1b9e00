import { attemptsOf, type Attempt, type Run } from '../../domain/model/run'
import { loadAttempt, runOfAttempt } from '../store/attempts'
import type { Db } from '../store/database'
import { loadRun } from '../store/runs'

function withAttempt(run: Run, attempt: Attempt): Run {
  const cases = run.cases.map((entry) => {
    if (entry.case.id !== attempt.case.id) return entry
    const index = entry.attempts.findIndex(({ id }) => id === attempt.id)
    return { ...entry, attempts: index < 0 ? [...entry.attempts, attempt] : entry.attempts.with(index, attempt) }
  })
  return { ...run, cases }
}

/** A walkthrough as it was last loaded. Between loads, only the attempts that may have changed are read again. */
export class HeldRun {
  private held: Run | null = null
  private readonly touched = new Set<string>()

  constructor(
    private readonly db: Db,
    readonly id: string,
  ) {}

  get run(): Run {
    const { db, held, touched } = this
    if (!held) this.held = loadRun(db, this.id)
    else {
      for (const { id, endedAt } of attemptsOf(held)) if (!endedAt) touched.add(id)
      const own = [...touched].filter((id) => runOfAttempt(db, id) === this.id)
      this.held = own.map((id) => loadAttempt(db, id)).reduce(withAttempt, held)
    }
    touched.clear()
    return this.held
  }

  /** After a write to one attempt, which may be new. */
  touch(attemptId: string): void {
    this.touched.add(attemptId)
  }

  /** After any other write. */
  forget(): void {
    this.held = null
  }
}
