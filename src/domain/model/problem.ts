import type { Wording } from './phrase'

/** What went wrong and what to do about it. Plain data, so that it crosses ports and sockets. */
export interface Problem {
  readonly message: Wording
  readonly remedy: Wording
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

export function isProblem(value: unknown): value is Problem {
  return typeof value === 'object' && value !== null && 'message' in value && 'remedy' in value
}

function codeOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : ''
}

/** By the codes of SQLite and of the system, whose own messages name no remedy. */
const STORAGE_FAULTS = [
  [/^(SQLITE_FULL|ENOSPC|EDQUOT)$/, 'full'],
  [/^SQLITE_IOERR/, 'io'],
  [/^SQLITE_(READONLY|CANTOPEN|PERM)/, 'read-only'],
  [/^SQLITE_BUSY/, 'locked'],
  [/^SQLITE_(CORRUPT|NOTADB)/, 'damaged'],
] as const

export function storageFaultOf(error: unknown): (typeof STORAGE_FAULTS)[number][1] | null {
  return STORAGE_FAULTS.find(([code]) => code.test(codeOf(error)))?.[1] ?? null
}

const FILE_FAULTS = [
  [/^(ENOENT|ENOTDIR)$/, 'missing'],
  [/^(EACCES|EPERM)$/, 'denied'],
  [/^EISDIR$/, 'folder'],
  [/^ELOOP$/, 'loop'],
  [/^EBUSY$/, 'in-use'],
] as const

/** Null unless the system refused something about a path, for one of the usual reasons. */
export function fileFaultOf(error: unknown): { fault: (typeof FILE_FAULTS)[number][1]; path: string } | null {
  const fault = FILE_FAULTS.find(([code]) => code.test(codeOf(error)))?.[1]
  return fault && error instanceof Error && 'path' in error ? { fault, path: String(error.path) } : null
}

export function isDamage(error: unknown): boolean {
  return storageFaultOf(error) === 'damaged'
}
