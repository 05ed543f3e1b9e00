import type { AgentId } from '../model/agent'
import type { Case } from '../model/case'
import { meanOf, type Mean } from '../model/statistics'
import type { Reviewed, Sampled } from './digest'
import type { Change, Status } from './standing'

export type Dated<Result> = Result & {
  /** What has changed since. Null while the result is current. */
  readonly stale: Change | null
}

/** Where one case stands, over all the skill's runs. */
export interface CaseStanding {
  readonly case: Pick<Case, 'id' | 'prompt' | 'expect'>
  readonly status: Exclude<Status, 'skipped'>
  readonly score: number | null
  /** Each tester's newest on each agent, or else the newest that has gone stale. */
  readonly reviews: readonly Dated<Reviewed>[]
  /** On each agent, from the latest sampling that had the case. */
  readonly sampled: readonly Dated<Sampled>[]
}

/** Each case counts once, however many samples of it were scored. */
export function meanScoreOf(cases: readonly CaseStanding[]): Mean {
  return meanOf(cases.map(({ score }) => score))
}

export function sampledAgents(cases: readonly CaseStanding[]): AgentId[] {
  return [...new Set(cases.flatMap(({ sampled }) => sampled.map(({ agent }) => agent)))].sort()
}
