import type { ReleaseView } from '../../domain/contract'
import type { Release } from '../../domain/gate/release'
import { DEFAULT_SETUP } from '../../domain/model/plan'
import { asToday, targetOf } from '../../domain/model/target'
import { reviewFileState } from '../review-file'
import type { Db } from '../store/database'
import { listRuns, plansFrom } from '../store/runs'
import { loadSignOffs } from '../store/sign-offs'
import type { Gathered } from './gathered'
import { rememberedRelease } from './remembered'

export function choicesFor(db: Db, folder: string, { targets, declared, files }: Release): ReleaseView['choices'] {
  const plain = targets.map(({ agent, model, effort }) => ({ agent: { agent, model, effort }, setup: DEFAULT_SETUP }))
  const made = plansFrom(db, folder).flatMap(({ agents, setup, pins }) =>
    agents.map((agent) => ({ agent, setup, pins })),
  )
  // Of several with one key, the last stands.
  return Object.fromEntries([
    ...plain
      .filter(({ agent }) => agent.agent !== 'custom')
      .map((choice) => [targetOf(choice, []).key, choice] as const),
    ...made.reverse().map(({ pins, ...choice }) => [asToday(targetOf(choice, pins), files).key, choice] as const),
    ...declared
      .filter(({ problem }) => !problem)
      .map(({ target, agent, setup }) => [target.key, { agent, setup }] as const),
  ])
}

export function viewOf(db: Db, gathered: Gathered): ReleaseView {
  const { facts, skillId, folder } = gathered
  const release = rememberedRelease(facts)
  const hasRecord = loadSignOffs(db, skillId).length + release.deletions.length + listRuns(db, skillId).length > 0
  return { ...release, hasRecord, choices: choicesFor(db, folder, release), reviewFile: reviewFileState(gathered) }
}
