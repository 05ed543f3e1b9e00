import type { Result } from '../domain/model/expectation'
import { withoutControls } from '../domain/model/words'

export const EXIT = { passed: 0, failed: 1, badInput: 2, notMeasured: 3 } as const
export type Exit = (typeof EXIT)[keyof typeof EXIT]

export const EXIT_FOR: Record<Result, Exit> = { pass: EXIT.passed, fail: EXIT.failed, 'not-measured': EXIT.notMeasured }

export interface JsonOption {
  readonly json?: boolean
}

/** A skill's text must not be able to drive the user's terminal. */
export function print(text: string): void {
  process.stdout.write(`${withoutControls(text)}\n`)
}

export function tell(text: string): void {
  process.stderr.write(`${withoutControls(text)}\n`)
}

export function printJson(document: object): void {
  process.stdout.write(`${JSON.stringify(document, null, 2)}\n`)
}
