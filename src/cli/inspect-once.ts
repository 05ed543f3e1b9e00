import { Parsers } from '../engine/checks/syntax'
import type { Environment } from '../engine/process/environment'
import { inspectSkill, type Inspection } from '../engine/checks/inspect'
import type { Db } from '../engine/store/database'
import { lastReviewed } from '../engine/store/runs'

export function inspectOnce(folder: string, env: Promise<Environment>, db: Db): Promise<Inspection> {
  const parsers = new Parsers(env)
  return inspectSkill(folder, { parsers, reviewed: () => lastReviewed(db) }).finally(() => parsers.close())
}
