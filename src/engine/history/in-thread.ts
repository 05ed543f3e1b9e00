import { once } from 'node:events'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { Problem } from '../../domain/model/problem'
import { Refusal } from '../../messages/problem'
import { spoken } from '../../messages/language'
import { APP_FOLDER } from '../paths'
import type { JOBS } from './jobs'

type Jobs = typeof JOBS
type Args<Name extends keyof Jobs> = Parameters<Jobs[Name]> extends [unknown, ...infer Rest] ? Rest : never
type Result<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>

/** In a thread with its own connection, so that it never delays a keystroke in the terminal. */
export async function inThread<Name extends keyof Jobs>(
  dataFolder: string,
  name: Name,
  ...args: Args<Name>
): Promise<Result<Name>> {
  // An import tries each phrase in English, since a translation may use fewer of its values.
  const language = name === 'importRecords' ? 'en' : spoken.language
  const worker = new Worker(join(APP_FOLDER, 'out', 'main', 'history-worker.js'), {
    workerData: { dataFolder, language, name, args },
    // Left alone, the space for short-lived objects grows to 128 MB in a long import.
    resourceLimits: { maxYoungGenerationSizeMb: 24 },
  })
  const [answer] = (await once(worker, 'message')) as [{ result: Result<Name> } | { problem: Problem }]
  if ('problem' in answer) throw new Refusal(answer.problem)
  return answer.result
}
