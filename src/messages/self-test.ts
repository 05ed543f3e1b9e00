import { AGENT_NAMES } from '../domain/model/agent'
import type { Problem } from '../domain/model/problem'
import type { SelfTest } from '../domain/model/self-test'
import { say, type Code } from './say'

type Trouble = { [Each in Code]: Each extends `self-test.${infer Name}.remedy` ? Name : never }[Code]

export function selfTestProblem(code: Trouble, values: object = {}): Problem {
  return { message: say(`self-test.${code}`, values), remedy: say(`self-test.${code}.remedy`, values) }
}

export function selfTestSummary({ result, agent, promptsSent }: SelfTest): string {
  return say(`self-test.${result}`, { name: AGENT_NAMES[agent], promptsSent })
}
