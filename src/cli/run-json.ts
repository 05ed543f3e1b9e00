import type { Case } from '../domain/model/case'
import type { Problem } from '../domain/model/problem'
import type { Ruling } from '../domain/model/ruling'
import { targetsOf, type Target } from '../domain/model/target'
import { agentReports } from '../domain/results/agent-report'
import { cellFields } from '../domain/results/cell'
import { cheapestOf } from '../domain/results/cheapest'
import { slotKey, type Slot } from '../domain/results/digest'
import { purposeOf } from '../domain/results/results'
import type { Sample } from '../domain/results/sample'
import {
  cellIn,
  resultsOfSampling,
  samplesIn,
  slotsOf,
  spareIn,
  spareSlots,
  type Sampling,
} from '../domain/results/sampling'
import { wordedCheapest } from '../messages/cheapest'
import { expectationLabel } from '../messages/expectation'
import { codeOf } from '../messages/json'
import { reasonText } from '../messages/outcome'
import { problem } from '../messages/phrase'
import { judgesJson } from '../messages/ruling'
import { whyUnmade, wordedReport } from '../messages/sampling'
import { callsIn, unanswerableOf, type Ended, type Job } from './run-job'
import type { JudgePlan } from './run-judge'

/** What `--judge` was to do, and what came of it. */
interface Judging {
  readonly plan: JudgePlan | null
  readonly rulings?: ReadonlyMap<string, Ruling>
  readonly problem?: Problem | null | undefined
}

type Entry = Pick<Sample, 'outcome' | 'result' | 'loads' | 'unmet' | 'unticked' | 'turn' | 'cost'> & {
  readonly reason: Problem | null
  readonly id: string | null
}

const UNMADE: Omit<Entry, 'reason'> = {
  ...{ id: null, outcome: 'not-measured', result: 'not-measured' },
  ...{ loads: [], unmet: [], unticked: 0, turn: null, cost: null },
}

function attemptEntry({ id, outcome, reason, result, loads, unmet, unticked, turn, cost }: Entry): object {
  const why = reason && { code: codeOf(reason.message), reason: reason.message, remedy: reason.remedy }
  return { id, outcome, ...why, result, loads, unmet: unmet.map(expectationLabel), unticked, turn, cost }
}

function caseEntry(sampling: Sampling, snapshot: Case, column: Target, isStale: boolean, { rulings }: Judging): object {
  const { id, prompt, expect } = snapshot
  const { key: target, agent, model } = column
  const made = samplesIn(sampling, id, column).map((each) => ({
    ...each,
    reason: each.reason && reasonText(each.reason),
  }))
  const reason =
    sampling.id || sampling.halts.length > 0 ? whyUnmade(sampling.halts, column) : problem('cli.run.dry-run')
  const spare = spareIn(sampling, id, column)
  // One entry for each attempt that is needed, so that a reader need not know about halts. A retry replaces the earlier attempt.
  const asked = slotsOf([snapshot], [column], sampling.plan.sampling)
    .filter(({ purpose, sample }) => purpose !== 'test' || !spare.includes(sample))
    .map((slot) => ({ ...slot, ...UNMADE, reason }))
  const standing = new Map([...asked, ...made].map((each) => [slotKey(each), each]))
  const entries = (purpose: Slot['purpose']): object[] =>
    [...standing.values()]
      .filter((each) => each.purpose === purpose)
      .map((each) => ({ ...attemptEntry(each), ruling: rulings?.get(each.id ?? '') }))
  return {
    ...{
      id,
      prompt,
      expect,
      agent,
      model,
      target,
      isStale,
      ...cellFields(snapshot, cellIn(sampling, snapshot, column)),
      notNeeded: spare.length,
    },
    ...{
      attempts: entries(purposeOf(sampling.plan.sampling)),
      baseline: entries('baseline'),
      explicit: entries('explicit'),
    },
  }
}

/** The one document of `run --json`, whether or not anything was sent. */
export function runJson(ended: readonly Ended[], jobs: readonly Job[], judging: Judging): object {
  const samplings = ended.map(({ sampling }) => sampling)
  const { plan, problem: stopped = null } = judging
  const [{ attempts, userCalls }, unanswerable] = [callsIn(jobs), unanswerableOf(jobs)]
  const runIds = samplings.flatMap(({ id }) => id || [])
  return {
    ...{ runId: runIds.at(-1) ?? null, runIds, revision: samplings[0]?.revision, planned: attempts },
    notNeeded: samplings.flatMap(spareSlots).length,
    cases: ended.flatMap(({ sampling, stale }) =>
      sampling.cases.flatMap((each) =>
        targetsOf(sampling.plan).map((target) => caseEntry(sampling, each, target, stale.has(each.id), judging)),
      ),
    ),
    agents: samplings.flatMap((sampling) =>
      agentReports(sampling).map((report, index) => ({
        ...wordedReport(report, sampling.plan.agents),
        target: targetsOf(sampling.plan)[index]?.key,
      })),
    ),
    cheapest: runIds.length > 0 ? wordedCheapest(cheapestOf(samplings)) : null,
    ...(plan && { judge: { ...plan.choice, planned: plan.calls, problem: stopped } }),
    ...(userCalls > 0 && { user: { planned: userCalls } }),
    ...(unanswerable.length > 0 && { unanswerable }),
    ...judgesJson(samplings.flatMap((sampling) => resultsOfSampling(sampling).judges)),
    halts: samplings.flatMap(({ halts }) => halts),
    problems: jobs[0]?.problems,
  }
}
