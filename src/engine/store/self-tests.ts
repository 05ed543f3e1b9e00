import { CLI_AGENT_IDS, type AgentId } from '../../domain/model/agent'
import { parseJson } from '../../domain/model/json'
import type { SelfTested } from '../../domain/model/self-test'
import type { Db } from './database'
import { getSetting, setSetting } from './settings'

export function loadSelfTested(db: Db): Partial<Record<AgentId, SelfTested>> {
  return Object.fromEntries(
    CLI_AGENT_IDS.flatMap((agent) => {
      const stored = parseJson(getSetting(db, `self-test.${agent}`) ?? '') as SelfTested | undefined
      return stored ? [[agent, stored]] : []
    }),
  )
}

/** All that a self-test leaves behind. */
export function noteSelfTested(db: Db, agent: AgentId, tested: SelfTested): void {
  setSetting(db, `self-test.${agent}`, JSON.stringify(tested))
}
