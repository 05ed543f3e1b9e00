import { writeFileSync } from 'node:fs'
import { Socket } from 'node:net'
import type { Result } from '../domain/model/expectation'
import { messageOf, storageFaultOf } from '../domain/model/problem'
import { withoutControls } from '../domain/model/words'
import { inWords } from '../messages/json'
import { inLanguage } from '../messages/language'
import { say } from '../messages/say'

export const EXIT = { passed: 0, failed: 1, badInput: 2, notMeasured: 3 } as const
export type Exit = (typeof EXIT)[keyof typeof EXIT]

export const EXIT_FOR: Record<Result, Exit> = { pass: EXIT.passed, fail: EXIT.failed, 'not-measured': EXIT.notMeasured }

export interface JsonOption {
  readonly json?: boolean
}

let isCut = false

/** A closed pipe, as with `| head`, is fine. Any other failed write makes the command fail, whatever it found. */
function noteFailure(error: unknown): void {
  if (isCut || (error as NodeJS.ErrnoException).code === 'EPIPE') return
  isCut = true
  tell(say('cli.output-cut', { isFull: storageFaultOf(error) === 'full', cause: messageOf(error) }))
  process.on('exit', () => (process.exitCode = EXIT.badInput))
}

process.stdout.on('error', noteFailure)
// A broken stderr cannot be reported, and must not end the attempts that are running.
process.stderr.on('error', () => undefined)

/** The one way to stdout. */
export function write(content: string | Uint8Array): void {
  if (isCut) return
  if (process.stdout instanceof Socket) return void process.stdout.write(content)
  try {
    // To a file, Node's own stream writes once, and silently drops what did not fit.
    writeFileSync(1, content)
  } catch (error) {
    noteFailure(error)
  }
}

/** A skill's text must not be able to drive the user's terminal. */
export function print(text: string): void {
  write(`${withoutControls(text)}\n`)
}

export function tell(text: string): void {
  process.stderr.write(`${withoutControls(text)}\n`)
}

/** JSON is the same in every language, so `make` is called with English as the language. */
export async function printJson(make: () => object): Promise<void> {
  write(`${await inLanguage('en', () => JSON.stringify(make(), inWords, 2))}\n`)
}
