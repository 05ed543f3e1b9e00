import { AGENT_NAMES } from '../domain/model/agent'
import { offerFor } from '../domain/model/self-test'
import type { Sampling } from '../domain/results/sampling'
import type { Db } from '../engine/store/database'
import { loadSelfTested } from '../engine/store/self-tests'
import { getSetting, setSetting } from '../engine/store/settings'
import { say } from '../messages/say'
import { tell } from './output'

/** Once for each version of an agent. */
export function offerSelfTests(db: Db, samplings: readonly Sampling[]): void {
  const tested = loadSelfTested(db)
  const versions = new Map(samplings.flatMap(({ samples }) => samples.map((each) => [each.agent, each.agentVersion])))
  const due = [...versions].flatMap(([agent, version]) => {
    const key = `self-test-offered.${agent}` as const
    const isDue = version && offerFor(version, tested[agent]) && getSetting(db, key) !== version
    return isDue ? { agent, version, key, name: AGENT_NAMES[agent] } : []
  })
  const [first] = due
  if (!first) return
  const { name, agent, version } = first
  if (due.length === 1) tell(say('self-test.offer', { name, agent, version }))
  else tell(say('agents.untested.cli', { agent, names: due.map((each) => each.name) }))
  try {
    for (const each of due) setSetting(db, each.key, each.version)
  } catch {
    // At worst it is offered again. That must not cost the run's results or exit code.
  }
}
