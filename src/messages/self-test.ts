import { AGENT_NAMES } from '../domain/model/agent'
import type { SelfTest } from '../domain/model/self-test'
import { say } from './say'

export function selfTestSummary({ result, agent, promptsSent }: SelfTest): string {
  return say(`self-test.${result}`, { name: AGENT_NAMES[agent], promptsSent })
}
