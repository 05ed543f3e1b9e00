import { isDeepStrictEqual } from 'node:util'
import { nameAmong, type Column } from '../../domain/model/column'
import type { Halt } from '../../domain/model/run'

/** A run's halts with one more. When every model of an agent has stopped in the same words, that is said once. */
export function withHalt(halts: readonly Halt[], { agent, model, problem }: Halt, columns: readonly Column[]): Halt[] {
  const halt: Halt = { ...(agent ? nameAmong(columns, { agent, model }) : { agent }), problem }
  const isKnown = halts.some((each) => each.agent === agent && (each.model === undefined || each.model === halt.model))
  if (isKnown) return [...halts]
  const alike = halts.filter((each) => each.agent === agent && isDeepStrictEqual(each.problem, problem))
  const isWhole = halt.model === undefined || alike.length + 1 === columns.filter((each) => each.agent === agent).length
  return isWhole ? [...halts.filter((each) => !alike.includes(each)), { agent, problem }] : [...halts, halt]
}
