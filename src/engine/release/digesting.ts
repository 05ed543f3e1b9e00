import { availableParallelism } from 'node:os'
import { dirname } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import type { Digesting } from '../../domain/contract'
import { sum } from '../../domain/model/statistics'
import { inThread } from '../history/in-thread'
import type { Db } from '../store/database'
import { makeDigests, undigested, withDigests } from '../store/digests'

/** Counting attempts. Null once it is over. */
export type OnDigesting = (progress: Digesting | null) => void

/** Below this, a thread takes longer to start than the work does. */
const MANY_ATTEMPTS = 3000
const MOST_THREADS = 4
const PROGRESS_MS = 150

const underWay = new WeakMap<Db, Promise<unknown>>()

async function digestAll(db: Db, skillId: string, onProgress: OnDigesting): Promise<void> {
  const runs = undigested(db, skillId)
  const total = sum(runs.map(({ attempts }) => attempts))
  if (total < MANY_ATTEMPTS) {
    // The terminal gets its turn between runs.
    for (const { id } of runs) await setImmediate(makeDigests(db, [id]))
    return
  }
  const threads = Math.min(MOST_THREADS, availableParallelism())
  const done = new Int32Array(new SharedArrayBuffer(4))
  const report = (): void => onProgress({ done: Atomics.load(done, 0), total })
  const timer = setInterval(report, PROGRESS_MS)
  report()
  try {
    const shares = Array.from({ length: threads }, (_, share) =>
      runs.filter((_run, index) => index % threads === share),
    )
    await Promise.all(shares.map((share) => inThread(dirname(db.name), 'digestRuns', share, done)))
  } finally {
    clearInterval(timer)
    onProgress(null)
  }
}

/** Reads once every run of the skill is judged. All of them have to be after an update that changes the judge. */
export async function whenDigested<Result>(
  db: Db,
  skillId: string,
  onProgress: OnDigesting,
  read: () => Result,
): Promise<Result> {
  const work = (underWay.get(db) ?? Promise.resolve()).then(() => digestAll(db, skillId, onProgress))
  underWay.set(
    db,
    work.catch(() => undefined),
  )
  await work
  return withDigests(db, skillId, read)
}
