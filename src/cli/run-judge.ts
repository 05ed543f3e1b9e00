import { realpathSync } from 'node:fs'
import { MODEL_NAME, type JudgeChoice } from '../domain/model/plan'
import type { Problem } from '../domain/model/problem'
import { callsFor, shownRuling, type Ruling } from '../domain/model/ruling'
import { sum } from '../domain/model/statistics'
import { hasChecklist, unjudgedSamples, type Sampling } from '../domain/results/sampling'
import { findAdapter } from '../engine/agents'
import { checkAgents } from '../engine/attempts/planning'
import { Judge } from '../engine/judging/judge'
import { dataFolder } from '../engine/paths'
import { userEnvironment } from '../engine/process/environment'
import { loadAttempt } from '../engine/store/attempts'
import type { Db } from '../engine/store/database'
import { loadSampling } from '../engine/store/runs'
import { problem, sentences } from '../messages/phrase'
import { problemOf, Refusal, refusal } from '../messages/problem'
import { callsText, judgeName } from '../messages/ruling'
import { say, words } from '../messages/say'
import { tell } from './output'
import { callsIn, type Job } from './run-job'
import type { RunOptions } from './run-options'
import { capsLeft } from './run-samplings'
import { untilCancelled } from './signals'

/** What `--judge` is about to do. */
export interface JudgePlan {
  readonly choice: JudgeChoice
  /** At most, since an attempt that is not measured has nothing to judge. */
  readonly checklists: number
  /** The model calls for those, within `--max-attempts`. */
  readonly calls: number
}

export function judgePlanOf({ judge, judgeModel, judgeBlind }: RunOptions, jobs: readonly Job[]): JudgePlan | null {
  if (!judge && (judgeModel !== undefined || judgeBlind))
    throw refusal('ruling.cli.needs-judge', { flag: judgeBlind ? '--judge-blind' : '--judge-model' })
  if (!judge) return null
  if (judgeModel !== undefined && !MODEL_NAME.test(judgeModel))
    throw refusal('usage.bad-name', { flag: '--judge-model', text: judgeModel })
  const choice = { agent: judge, model: judgeModel ?? null, effort: null, isBlind: judgeBlind ?? false }
  const caps = jobs[0]?.sampling.plan.sampling ?? null
  checkAgents({ agents: [choice], sampling: caps })
  const checklists = sum(
    jobs.map(({ sampling, slots }) => {
      const listed = new Set(sampling.cases.filter(hasChecklist).map(({ id }) => id))
      const due = slots.filter(({ caseId, purpose }) => purpose === 'test' && listed.has(caseId))
      return due.length + unjudgedSamples(sampling, choice).length
    }),
  )
  const { attempts, userCalls } = callsIn(jobs)
  const room = (caps?.maxAttempts ?? Infinity) - attempts - userCalls
  return { choice, checklists, calls: room < callsFor(1) ? 0 : Math.min(room, callsFor(checklists)) }
}

export function announceJudge({ choice, checklists, calls }: JudgePlan): string {
  const capped = calls < callsFor(checklists) && say('ruling.cli.capped', { count: calls })
  return words(sentences(say('ruling.cli.plan', { judge: judgeName(choice) }), callsText(checklists), capped))
}

/** Refuses a judge that is not installed, before any attempt is spent. */
export async function findJudge(db: Db, { choice }: JudgePlan): Promise<void> {
  await findAdapter(choice, db, await userEnvironment(true), new AbortController().signal)
}

export interface Judged {
  readonly samplings: readonly Sampling[]
  /** Why some checklists were not judged. */
  readonly problem: Problem | null
}

/** Judges the samples one after another, within what the attempts have left of the caps. */
export async function judgeSamplings(
  db: Db,
  { choice }: JudgePlan,
  jobs: readonly Job[],
  made: readonly Sampling[],
): Promise<Judged> {
  const judge = new Judge(choice, { db, env: userEnvironment(true), dataFolder: realpathSync.native(dataFolder()) })
  const earlier = new Set(jobs.flatMap(({ sampling }) => sampling.samples.map(({ id }) => id)))
  const attempts = made.flatMap(({ samples }) => samples).filter(({ id }) => !earlier.has(id))
  const ids = made.flatMap((sampling) => unjudgedSamples(sampling, choice))
  const hasRoom = (): boolean => {
    const calls = judge.costs.map((cost) => ({ cost, hasUnreportedCost: cost === null }))
    const left = made[0] && capsLeft(made[0].plan.sampling, [...attempts, ...calls])
    return Boolean(left) && (left?.maxAttempts ?? Infinity) >= judge.nextCalls
  }
  async function judgeAll(signal: AbortSignal): Promise<Problem | null> {
    try {
      for (const [index, id] of ids.entries()) {
        if (signal.aborted || !hasRoom()) break
        tell(say('ruling.cli.progress', { number: index + 1, count: ids.length }))
        await judge.rule(id, signal)
      }
    } catch (error) {
      if (signal.aborted) return null
      if (error instanceof Refusal) return problemOf(error)
      throw error
    }
    return null
  }
  const failure = await untilCancelled(judgeAll)
  const samplings = made.map((sampling) => (sampling.id ? loadSampling(db, sampling.id) : sampling))
  const count = sum(samplings.map((sampling) => unjudgedSamples(sampling, choice).length))
  return {
    samplings,
    problem: failure ?? (count > 0 ? problem('ruling.cli.left', { count, agent: choice.agent }) : null),
  }
}

/** By attempt id: the ruling to show, for each sample that has one. */
export function rulingsIn(db: Db, samplings: readonly Sampling[]): Map<string, Ruling> {
  const ruled = samplings.flatMap(({ samples }) => samples).filter(({ rulings }) => rulings)
  return new Map(
    ruled.flatMap(({ id }) => {
      const ruling = shownRuling(loadAttempt(db, id))
      return ruling ? [[id, ruling] as const] : []
    }),
  )
}
