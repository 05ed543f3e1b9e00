import { parentPort, workerData } from 'node:worker_threads'
import type { Environment } from '../process/environment'
import { secretsOfUser } from '../secrets/sources'
import { findSkills } from '../skills/discovery'
import { joinDatabase } from '../store/database'
import { maskOf } from '../store/masking'
import { Follower, type LibraryNews } from './follower'

export interface LibraryJob {
  readonly root: string
  readonly folders: readonly string[]
  readonly env: Environment
  readonly dataFolder: string
}

/** A number asks for a look, and comes back with the news of that look. */
export type LibraryOrder = number | 'close'

/** `lookedFor` ends each look: the milliseconds that it took to see what had changed. */
export type LibraryMessage = LibraryNews | { readonly lookedFor: number }

const job = workerData as LibraryJob
const post = (message: LibraryMessage): void => parentPort?.postMessage(message)
const db = joinDatabase(job.dataFolder)
const follower = new Follower(db, job.root, job.env, post)
let round = 0
let isAsked = false

async function look(known?: readonly string[]): Promise<void> {
  if (follower.isClosed) return
  isAsked = false
  const [start, asked] = [performance.now(), round]
  // With its last skill or its folder gone, the library is empty.
  const folders = known ?? (await findSkills(job.root).catch(() => null))?.skills ?? []
  const foundIn = performance.now() - start
  const lookedFor = await follower.look(folders, asked)
  if (lookedFor === null) return look()
  post({ lookedFor: foundIn + lookedFor })
}

function close(): void {
  follower.keep()
  db.close()
  parentPort?.close()
}

maskOf(db).learn(secretsOfUser(job.env))
let looking = look(job.folders)
parentPort?.on('message', (order: LibraryOrder) => {
  if (order === 'close') {
    follower.isClosed = true
    looking = looking.then(close)
    return
  }
  round = order
  if (!isAsked) looking = looking.then(() => look())
  isAsked = true
})
