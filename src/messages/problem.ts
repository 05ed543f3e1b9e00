import type { Wording } from '../domain/model/phrase'
import { isProblem, messageOf, storageFaultOf, type Problem } from '../domain/model/problem'
import { problem, type ProblemCode, type Values } from './phrase'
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
  return error instanceof Refusal ? error.problem.message : messageOf(error)
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Refusal) return error.problem
  // As the engine throws it to a window.
  if (isProblem(error)) return { message: error.message, remedy: error.remedy }
  return problem(`problem.${storageFaultOf(error) ?? 'unexpected'}`, { message: messageOf(error) })
}
