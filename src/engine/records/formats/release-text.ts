import type { SignOff } from '../../../domain/gate/blocker'
import { AGENT_NAMES, type AgentId } from '../../../domain/model/agent'
import type { Case } from '../../../domain/model/case'
import type { Run } from '../../../domain/model/run'
import { revisionLabel } from '../../../domain/model/skill'
import type { CaseStanding } from '../../../domain/results/case-standing'
import { STATUS_LABELS, type Status } from '../../../domain/results/standing'
import { counted } from '../../../messages/amounts'

/** A cell of the release's grid. */
export interface Marked {
  readonly tone: Status | 'not-measured'
  readonly text: string
}

export function minuteOf(iso: string): string {
  return `${iso.slice(0, 16).replace('T', ' ')} UTC`
}

export function signedLabel({ tester, createdAt, revision }: SignOff): string {
  return `Signed off by ${tester} on ${minuteOf(createdAt)}, for ${revisionLabel(revision)}.`
}

/** For a shard, a retest or a filtered run, whose figures could be taken for the whole skill's. */
export function partLabel({ cases }: Run, all: readonly Pick<Case, 'id'>[]): string | null {
  const own = new Set(cases.map((entry) => entry.case.id))
  const count = all.filter(({ id }) => own.has(id)).length
  return count < all.length ? `This run has only ${count} of the skill’s ${counted(all.length, 'case')}.` : null
}

/** One for each tester and agent. */
export function testerCells({ status, reviews }: CaseStanding): Marked[] {
  if (status === 'unvisited') return [{ tone: status, text: 'never reviewed' }]
  if (status === 'stale' || status === 'unreviewed') return [{ tone: status, text: STATUS_LABELS[status] }]
  const isOneTester = new Set(reviews.map(({ tester }) => tester)).size === 1
  return reviews.map(({ verdict, score, tester, agent }) => ({
    tone: verdict,
    text: [
      STATUS_LABELS[verdict],
      score !== null && Number(score.toFixed(1)),
      reviews.length > 1 && `(${isOneTester ? AGENT_NAMES[agent] : tester})`,
    ]
      .filter(Boolean)
      .join(' '),
  }))
}

export function sampledCell({ sampled }: CaseStanding, agent: AgentId): Marked {
  const result = sampled.find((each) => each.agent === agent)
  if (!result) return { tone: 'unvisited', text: 'never run' }
  const { stale, verdict, label, isJudged } = result
  if (stale) return { tone: 'stale', text: STATUS_LABELS.stale }
  if (verdict === 'not-measured') return { tone: isJudged ? verdict : 'unvisited', text: label }
  return { tone: verdict, text: `${STATUS_LABELS[verdict]} ${label}` }
}
