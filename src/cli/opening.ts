import { dataFolder } from '../engine/paths'
import { closeAbandonedAttempts } from '../engine/attempts/recovery'
import { openDatabase, type Db } from '../engine/store/database'

export function openStore(): Db {
  const db = openDatabase(dataFolder())
  closeAbandonedAttempts(db)
  return db
}
