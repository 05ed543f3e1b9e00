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

export function problemOf(error: unknown): Problem {
  if (isProblem(error)) return { message: error.message, remedy: error.remedy }
  return { message: messageOf(error), remedy: 'Try again. If it happens again, report it with this message.' }
}
