import { writeFileSync } from 'node:fs'
import { Socket } from 'node:net'
import type { Result } from '../domain/model/expectation'
import { messageOf, storageFaultOf } from '../domain/model/problem'
import { withoutControls } from '../domain/model/words'
import { inWords } from '../messages/json'

export const EXIT = { passed: 0, failed: 1, badInput: 2, notMeasured: 3 } as const
export type Exit = (typeof EXIT)[keyof typeof EXIT]

export const EXIT_FOR: Record<Result, Exit> = { pass: EXIT.passed, fail: EXIT.failed, 'not-measured': EXIT.notMeasured }

export interface JsonOption {
  readonly json?: boolean
}

let isCut = false

/** A reader that has had enough, as `| head` has, is no failure. Any other cut output is, whatever the command found. */
function noteFailure(error: unknown): void {
  if (isCut || (error as NodeJS.ErrnoException).code === 'EPIPE') return
  isCut = true
  const cause = storageFaultOf(error) === 'full' ? 'the disk is full' : messageOf(error)
  tell(`The output is incomplete, because it could not be written: ${cause}.\nMake room, or send it somewhere else.`)
  process.on('exit', () => (process.exitCode = EXIT.badInput))
}

process.stdout.on('error', noteFailure)
// There is nowhere left to say so, and attempts that are under way must not end for it.
process.stderr.on('error', () => undefined)

/** The one way to stdout. */
export function write(content: string | Uint8Array): void {
  if (isCut) return
  if (process.stdout instanceof Socket) return void process.stdout.write(content)
  try {
    // To a file, Node's own stream writes once, and drops in silence what did not fit.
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

export function printJson(document: object): void {
  write(`${JSON.stringify(document, inWords, 2)}\n`)
}
