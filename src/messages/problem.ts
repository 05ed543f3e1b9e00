import type { Wording } from '../domain/model/phrase'
import { fileFaultOf, isProblem, messageOf, storageFaultOf, type Problem } from '../domain/model/problem'
import { phrase, problem, type ProblemCode, type Values } from './phrase'
import { words } from './say'

/** A failure that the user can act on. Anything else that is thrown is a bug in Skillwalk. */
export class Refusal extends Error {
  readonly problem: Problem

  constructor({ message, remedy }: Problem) {
    super()
    this.problem = { message, remedy }
  }

  override get message(): string {
    return words(this.problem.message)
  }
}

export function refusal(code: ProblemCode, values?: Values): Refusal {
  return new Refusal(problem(code, values))
}

/** What an error says, to be quoted in another sentence. */
export function causeOf(error: unknown): Wording {
  if (error instanceof Refusal) return error.problem.message
  const file = fileFaultOf(error)
  return file ? phrase(`file-fault.${file.fault}`, { path: file.path }) : messageOf(error)
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Refusal) return error.problem
  // As the engine throws it to a window.
  if (isProblem(error)) return { message: error.message, remedy: error.remedy }
  return problem(`problem.${storageFaultOf(error) ?? 'unexpected'}`, { message: messageOf(error) })
}
