/** What went wrong and what to do about it. Plain data, so that it crosses ports and sockets. */
export interface Problem {
  readonly message: string
  readonly remedy: string
}

/** A failure that the user can act on. Anything else that is thrown is a bug in Skillwalk. */
export class Refusal extends Error implements Problem {
  readonly remedy: string

  constructor(message: string, remedy: string) {
    super(message)
    this.remedy = remedy
  }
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

const DAMAGE = /^SQLITE_(CORRUPT|NOTADB)/

/** By the codes of SQLite and of the system, whose own messages name no remedy. */
const STORAGE_FAULTS: readonly (readonly [RegExp, message: string, remedy: string])[] = [
  [/^(SQLITE_FULL|ENOSPC|EDQUOT)$/, 'The disk is full.', 'Free some space, then try again.'],
  [/^SQLITE_IOERR/, 'The disk refused a read or a write.', 'Check that it is connected and has room, then try again.'],
  [
    /^SQLITE_(READONLY|CANTOPEN|PERM)/,
    'The data folder cannot be written to.',
    'Make it writable, or set SKILLWALK_HOME to another folder.',
  ],
  [/^SQLITE_BUSY/, 'Another program is keeping the database locked.', 'Let it finish or close it, then try again.'],
  [DAMAGE, 'The database is damaged.', 'Start Skillwalk again. It then sets the file aside, and deletes nothing.'],
]

export function isDamage(error: unknown): boolean {
  return DAMAGE.test(codeOf(error))
}

export function problemOf(error: unknown): Problem {
  if (isProblem(error)) return { message: error.message, remedy: error.remedy }
  const [, message, remedy] = STORAGE_FAULTS.find(([code]) => code.test(codeOf(error))) ?? []
  if (message && remedy) return { message, remedy }
  return { message: messageOf(error), remedy: 'Try again. If it happens again, report it with this message.' }
}
