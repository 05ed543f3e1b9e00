import { constants, setPriority } from 'node:os'
import { parentPort, workerData } from 'node:worker_threads'
import type { Language } from '../../domain/model/language'
import { speak } from '../../messages/language'
import { problemOf } from '../../messages/problem'
import { noteDamage } from '../store/damage'
import { joinDatabase } from '../store/database'
import { JOBS } from './jobs'

const { dataFolder, language, name, args } = workerData as {
  dataFolder: string
  language: Language
  name: keyof typeof JOBS
  args: unknown[]
}
// Keystrokes come first, but everything would wait for a slow thread that has the write lock.
// Only Linux gives a thread a priority of its own.
const writes = name === 'importRecords' || name === 'deleteRuns'
if (process.platform === 'linux' && !writes) setPriority(constants.priority.PRIORITY_LOW)

await speak(language)
try {
  const db = joinDatabase(dataFolder)
  try {
    parentPort?.postMessage({ result: await (JOBS[name] as (...all: unknown[]) => unknown)(db, ...args) })
  } finally {
    db.close()
  }
} catch (error) {
  noteDamage(error, dataFolder)
  parentPort?.postMessage({ problem: problemOf(error) })
}
