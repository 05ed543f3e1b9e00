import { parentPort, workerData } from 'node:worker_threads'
import { problemOf } from '../../domain/problem'
import { noteDamage } from '../store/damage'
import { joinDatabase } from '../store/database'
import { JOBS } from './jobs'

const { dataFolder, name, args } = workerData as { dataFolder: string; name: keyof typeof JOBS; args: unknown[] }
try {
  const db = joinDatabase(dataFolder)
  try {
    parentPort?.postMessage({ result: (JOBS[name] as (...all: unknown[]) => unknown)(db, ...args) })
  } finally {
    db.close()
  }
} catch (error) {
  noteDamage(error, dataFolder)
  parentPort?.postMessage({ problem: problemOf(error) })
}
