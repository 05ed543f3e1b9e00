import type { Database } from 'better-sqlite3'
import { FORMAT_1 } from './format-1'
import { toFormat2 } from './format-2'
import { FORMAT_3 } from './format-3'

export type Migration = string | ((db: Database) => void)

/** Applied in order. `user_version` counts those already applied. A released one never changes. */
export const MIGRATIONS: readonly Migration[] = [FORMAT_1, toFormat2, FORMAT_3]
