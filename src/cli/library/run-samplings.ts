import { realpathSync } from 'node:fs'
import type { Sampling } from '../../domain/results/sampling'
import { sweepWorkspaces } from '../../engine/attempts/workspace'
import { readingOnce } from '../../engine/files/read-once'
import { dataFolder } from '../../engine/paths'
import { userEnvironment } from '../../engine/process/environment'
import type { Allowance } from '../../engine/sampling/pool'
import { Together, type Member } from '../../engine/sampling/together'
import type { Db } from '../../engine/store/database'
import { loadSampling } from '../../engine/store/runs'
import { EXIT } from '../output'
import { slotsToMake } from '../run-job'
import type { RunOptions } from '../run-options'
import { endProgress, progressReporter } from '../run-progress'
import { cancelledBySignals } from '../signals'
import { brokenEntry } from './entries'
import { rememberRuns, type Planned } from './run-plan'
import type { Selection } from './selection'
import { labelsOf } from './table'

export interface Sampled extends Planned {
  readonly samplings: readonly Sampling[]
}

/** Every sampling is put on record before the first attempt, so that `--resume` finds those that were never reached. */
export async function sampleLibrary(
  db: Db,
  library: Selection,
  planned: readonly Planned[],
  allowance: Allowance,
  options: RunOptions,
): Promise<{ sampled: Sampled[]; isCancelled: boolean }> {
  const context = { db, env: userEnvironment(true), dataFolder: realpathSync.native(dataFolder()) }
  const labelOf = labelsOf(library, planned)

  async function stored(skill: Planned): Promise<Planned & { members: Member[] }> {
    const members: Member[] = []
    try {
      for (const { sampling, slots, store } of skill.jobs) {
        if (!store) continue
        const { agents } = sampling.plan
        const report = progressReporter(labelOf(skill))
        members.push({
          ...{ id: await store(context), folder: skill.path, agents, count: slots.length },
          choose: (opened) => slotsToMake(opened, options),
          onChange: (state, progress) => report({ ...state, progress }),
        })
      }
      return { ...skill, members }
    } catch (error) {
      return { ...skill, ...brokenEntry(skill.path, error), jobs: [], members: [] }
    }
  }

  let isCancelled = false
  let together: Together | undefined
  async function work(): Promise<Sampled[]> {
    await sweepWorkspaces()
    const skills: Awaited<ReturnType<typeof stored>>[] = []
    await readingOnce(async () => {
      for (const skill of planned) skills.push(await stored(skill))
    })
    const all = skills.flatMap(({ members }) => members)
    rememberRuns(db, library, all)
    const { errors } = (together = new Together(all, allowance, { ...context, allowsNetwork: options.allowNetwork }))
    if (isCancelled) together.cancel()
    await together.run().finally(endProgress)
    return skills.map(({ members, ...skill }) => {
      const error = members.map(({ id }) => errors.get(id)).find(Boolean)
      const made = members.map(({ id }) => loadSampling(db, id))
      const samplings = made.length > 0 ? made : skill.jobs.map(({ sampling }) => sampling)
      return { ...skill, samplings, ...(error && { error, exitCode: EXIT.badInput }) }
    })
  }
  const sampled = await cancelledBySignals(() => ((isCancelled = true), together?.cancel()), work)
  return { sampled, isCancelled }
}
