import { Parsers } from '../engine/checks/syntax'
import type { Environment } from '../engine/environment'
import { dataFolder } from '../engine/paths'
import { closeAbandonedAttempts } from '../engine/runs/recovery'
import { inspectSkill, type Inspection } from '../engine/skills/inspect'
import { openDatabase, type Db } from '../engine/store/database'
import { lastReviewed } from '../engine/store/runs'

export function openStore(): Db {
  const db = openDatabase(dataFolder())
  closeAbandonedAttempts(db)
  return db
}

/** With a database, the checks also know what was last reviewed. */
export function inspectOnce(folder: string, env: Promise<Environment>, db?: Db): Promise<Inspection> {
  const parsers = new Parsers(env)
  return inspectSkill(folder, { parsers, reviewed: () => (db ? lastReviewed(db) : new Map()) }).finally(() =>
    parsers.close(),
  )
}
