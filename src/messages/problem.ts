import { isProblem, messageOf, storageFaultOf, type Problem } from '../domain/model/problem'
import { say } from './say'

export function problemOf(error: unknown): Problem {
  if (isProblem(error)) return { message: error.message, remedy: error.remedy }
  const code = storageFaultOf(error) ?? 'unexpected'
  return { message: say(`problem.${code}`, { message: messageOf(error) }), remedy: say(`problem.${code}.remedy`) }
}
