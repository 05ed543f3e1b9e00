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
  for (const [agent, version] of versions) {
    const key = `self-test-offered.${agent}` as const
    if (!version || !offerFor(version, tested[agent]) || getSetting(db, key) === version) continue
    tell(say('self-test.offer', { name: AGENT_NAMES[agent], agent, version }))
    try {
      setSetting(db, key, version)
    } catch {
      // At worst it is offered again. That must not cost the run's results or exit code.
    }
  }
}
