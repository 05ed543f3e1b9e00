import { parentPort, workerData } from 'node:worker_threads'
import { problemOf } from '../../domain/problem'
import { openDatabase } from '../store/database'
import { JOBS } from './jobs'

const { dataFolder, name, args } = workerData as { dataFolder: string; name: keyof typeof JOBS; args: unknown[] }
try {
  const db = openDatabase(dataFolder)
  try {
    parentPort?.postMessage({ result: (JOBS[name] as (...all: unknown[]) => unknown)(db, ...args) })
  } finally {
    db.close()
  }
} catch (error) {
  parentPort?.postMessage({ problem: problemOf(error) })
}
