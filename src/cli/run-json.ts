import type { AgentId } from '../domain/model/agent'
import type { Case } from '../domain/model/case'
import type { Problem } from '../domain/model/problem'
import { agentReports } from '../domain/results/agent-report'
import { slotKey, type Sample, type Slot } from '../domain/results/sample'
import { agentsOf, cellOf, samplesIn, slotsOf, whyUnmade, type Sampling } from '../domain/results/sampling'
import { attemptsIn, type Job } from './run-job'

const DRY_RUN: Problem = { message: 'This was a dry run.', remedy: 'Run it without --dry-run.' }

type Entry = Pick<Sample, 'outcome' | 'reason' | 'result' | 'loads' | 'unmet' | 'unticked' | 'turn' | 'cost'> & {
  readonly id: string | null
}

const UNMADE: Omit<Entry, 'reason'> = {
  ...{ id: null, outcome: 'not-measured', result: 'not-measured' },
  ...{ loads: [], unmet: [], unticked: 0, turn: null, cost: null },
}

function attemptEntry({ id, outcome, reason, result, loads, unmet, unticked, turn, cost }: Entry): object {
  const why = reason && { reason: reason.message, remedy: reason.remedy }
  return { id, outcome, ...why, result, loads, unmet, unticked, turn, cost }
}

function caseEntry(sampling: Sampling, snapshot: Case, agent: AgentId, isStale: boolean): object {
  const { id, prompt, expect } = snapshot
  const { verdict, isJudged, isFlaky, passed, failed } = cellOf(sampling, snapshot, agent)
  const reason = sampling.id ? whyUnmade(sampling.halts, agent) : DRY_RUN
  // One entry for each attempt that was asked for, so that a reader need not know about halts. The last of a slot stands.
  const asked = slotsOf([snapshot], [agent], sampling.plan.sampling).map((slot) => ({ ...slot, ...UNMADE, reason }))
  const standing = new Map([...asked, ...samplesIn(sampling, id, agent)].map((each) => [slotKey(each), each]))
  const entries = (purpose: Slot['purpose']): object[] =>
    [...standing.values()].filter((each) => each.purpose === purpose).map(attemptEntry)
  return {
    ...{ id, prompt, expect, agent, verdict, isJudged, isFlaky, isStale, passed, failed },
    ...{ attempts: entries('test'), baseline: entries('baseline'), explicit: entries('explicit') },
  }
}

/** The one document of `run --json`, whether or not anything was sent. */
export function runJson(sampling: Sampling, job: Job): object {
  return {
    runId: sampling.id || null,
    revision: sampling.revision,
    planned: attemptsIn(job),
    cases: sampling.cases.flatMap((each) =>
      agentsOf(sampling).map((agent) => caseEntry(sampling, each, agent, job.stale.has(each.id))),
    ),
    agents: agentReports(sampling),
    halts: sampling.halts,
    problems: job.problems,
  }
}
