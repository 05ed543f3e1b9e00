import type { AgentId } from '../model/agent'
import { hasSeveralModels, type Column } from '../model/column'
import type { Run } from '../model/run'
import type { Revision } from '../model/skill'
import { sum } from '../model/statistics'
import type { Digest } from './digest'
import { purposeOf, resultsOfRun } from './results'
import { agentsOf, countCells, type CellCounts } from './sampling'
import { summarise, type Summary } from './summary'

/** What History shows of a run. */
export interface RunListing extends Pick<Run, 'id' | 'kind' | 'label' | 'startedAt' | 'finishedAt' | 'isImported'> {
  readonly agents: readonly AgentId[]
  /** Only where an agent has several models. */
  readonly columns?: readonly Column[]
  readonly revision: Revision
  readonly attempts: number
  /** It tried a description that was not the skill's. */
  readonly isCandidate: boolean
  /** It is this skill's part of a library's routing run. */
  readonly isRouting: boolean
  /** Of a walkthrough. */
  readonly summary: Summary | null
  /** Of a sampling: its verdicts, one for each case and agent with something to judge. */
  readonly verdicts: CellCounts | null
}

export function listingOf(run: Run, digests: readonly Digest[]): RunListing {
  const { id, kind, label, startedAt, finishedAt, isImported, revision, plan } = run
  const cases = run.cases.map((entry) => entry.case)
  return {
    ...{ id, kind, label, startedAt, finishedAt, isImported, revision, agents: agentsOf(run) },
    ...(hasSeveralModels(plan.agents) && { columns: plan.agents.map(({ agent, model }) => ({ agent, model })) }),
    isCandidate: plan.sampling?.candidate !== undefined,
    isRouting: purposeOf(plan.sampling) === 'routing',
    attempts: sum(run.cases.map(({ attempts }) => attempts.length)),
    summary: plan.sampling ? null : summarise(run),
    verdicts: plan.sampling && countCells(resultsOfRun(run, cases, digests)),
  }
}
