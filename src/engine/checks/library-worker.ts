import { parentPort, workerData } from 'node:worker_threads'
import type { Finding } from '../../domain/model/skill'
import { readingOnce } from '../files/read-once'
import type { Environment } from '../process/environment'
import { findSkills } from '../skills/discovery'
import { checkCollection } from './collection'
import { checkEach, type CheckedSkill } from './library'
import type { Reviewed } from './rule'
import { stampOf } from './stamp'
import { Parsers } from './syntax'

export interface LibraryJob {
  readonly root: string
  readonly folders: readonly string[]
  readonly env: Environment
  readonly reviewed: ReadonlyMap<string, Reviewed>
}

/** Asks for a look at the disk. `folder` is checked again even if it seems the same. */
export type LibraryLook = Partial<Pick<LibraryJob, 'reviewed'>> & { readonly folder?: string }

/** A look that finds a change gives the skills that are there now, each changed one, then the findings that compare them. */
export type LibraryMessage =
  | { readonly folders: readonly string[] }
  | { readonly checked: CheckedSkill }
  | { readonly compared: ReadonlyMap<string, Finding[]> }
  /** Ends each look: the milliseconds that it took to see what had changed. */
  | { readonly lookedFor: number }

const job = workerData as LibraryJob
const post = (message: LibraryMessage): void => parentPort?.postMessage(message)
const skills = new Map<string, CheckedSkill>()
const stamps = new Map<string, string>()
let { reviewed } = job

async function look(folders: readonly string[], start = performance.now()): Promise<void> {
  const there = new Set(folders)
  const gone = [...skills.keys()].filter((folder) => !there.has(folder))
  const hasOthers = gone.length > 0 || folders.some((folder) => !skills.has(folder))
  const changed = folders.filter((folder) => {
    const [before, skill] = [stamps.get(folder), skills.get(folder)]
    stamps.set(folder, stampOf(folder, skill))
    return stamps.get(folder) !== before || (hasOthers && skill?.findings.some(({ rule }) => rule === 'leaves-skill'))
  })
  const lookedFor = performance.now() - start
  if (!hasOthers && changed.length === 0) return post({ lookedFor })
  for (const known of [skills, stamps]) for (const folder of gone) known.delete(folder)
  post({ folders })
  const parsers = new Parsers(Promise.resolve(job.env))
  await checkEach(changed, { parsers, reviewed: () => reviewed }, (checked) => {
    skills.set(checked.folder, checked)
    post({ checked })
  })
  parsers.close()
  post({ compared: checkCollection(folders.flatMap((folder) => skills.get(folder)?.member ?? [])) })
  post({ lookedFor })
}

async function lookAgain(asked: LibraryLook): Promise<void> {
  const start = performance.now()
  reviewed = asked.reviewed ?? reviewed
  stamps.delete(asked.folder ?? '')
  // With its last skill or its folder gone, the library is empty.
  const folders = (await findSkills(job.root).catch(() => null))?.skills ?? []
  await readingOnce(() => look(folders, start))
}

let looking = readingOnce(() => look(job.folders))
parentPort?.on('message', (asked: LibraryLook) => void (looking = looking.then(() => lookAgain(asked))))
