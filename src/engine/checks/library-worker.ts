import { parentPort, workerData } from 'node:worker_threads'
import type { Environment } from '../process/environment'
import { checkCollection } from './collection'
import { checkEach, type CheckedSkill } from './library'
import type { Finding } from '../../domain/model/skill'
import type { Reviewed } from './rule'
import { Parsers } from './syntax'

export interface LibraryJob {
  readonly folders: readonly string[]
  readonly env: Environment
  readonly reviewed: ReadonlyMap<string, Reviewed>
}

/** One for each skill, then one with the findings that compare them. */
export type LibraryMessage = { readonly checked: CheckedSkill } | { readonly compared: ReadonlyMap<string, Finding[]> }

const { folders, env, reviewed } = workerData as LibraryJob
const post = (message: LibraryMessage): void => parentPort?.postMessage(message)
const parsers = new Parsers(Promise.resolve(env))
const skills: CheckedSkill[] = []

await checkEach(folders, { parsers, reviewed: () => reviewed }, (checked) => {
  skills.push(checked)
  post({ checked })
})
parsers.close()
post({ compared: checkCollection(skills.flatMap(({ member }) => member ?? [])) })
