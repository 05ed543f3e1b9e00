import type { Case } from './case'
import type { Evidence } from './evidence'
import type { Revision } from './skill'

export const AGENT_IDS = ['claude', 'manual'] as const
export type AgentId = (typeof AGENT_IDS)[number]
export const AGENT_NAMES: Record<AgentId, string> = { claude: 'Claude Code', manual: 'Manual' }

export const VERDICTS = ['pass', 'fail', 'blocked'] as const
export type Verdict = (typeof VERDICTS)[number]

export const SCORE_LABELS = ['Unusable', 'Poor', 'Usable', 'Good', 'Excellent'] as const

export interface Review {
  readonly id: string
  readonly verdict: Verdict
  readonly score: number | null
  readonly note: string
  /** What the evidence suggested when the tester decided. */
  readonly suggested: Verdict | null
  readonly tester: string
  readonly createdAt: string
}

/** A review that is not saved yet. */
export interface Draft {
  readonly verdict: Verdict | null
  readonly score: number | null
  readonly note: string
  /** For the manual agent: what was pasted before an outcome was stated. */
  readonly reply?: string | undefined
}

export const NO_DRAFT: Draft = { verdict: null, score: null, note: '' }

export interface Setup {
  readonly kind: 'clean' | 'mine'
  /** What the agent could not hide from the model. */
  readonly notHidden: readonly string[]
}

export interface Attempt {
  readonly id: string
  readonly case: Case
  readonly revision: Revision
  readonly agent: AgentId
  readonly agentVersion: string | null
  readonly model: string | null
  /** Null for the manual agent, whose set-up Skillwalk cannot see. */
  readonly setup: Setup | null
  readonly purpose: 'test' | 'baseline' | 'candidate' | 'explicit'
  readonly mode: 'live' | 'headless' | 'manual'
  readonly startedAt: string
  readonly endedAt: string | null
  readonly evidence: Evidence
  readonly draft: Draft | null
  /** Oldest first. Reviews are never changed: the last one stands. */
  readonly reviews: readonly Review[]
}

export interface RunCase {
  readonly case: Case
  /** `removed`: it has attempts, but has since left the case files. */
  readonly progress: 'pending' | 'skipped' | 'done' | 'removed'
  /** Oldest first. */
  readonly attempts: readonly Attempt[]
}

export interface Run {
  readonly id: string
  readonly kind: 'walkthrough' | 'sampling'
  readonly skillName: string
  readonly agent: AgentId
  /** The revision that new attempts get. */
  readonly revision: Revision
  /** Says what is special about the run, such as a scripted model. */
  readonly label: string | null
  readonly startedAt: string
  readonly finishedAt: string | null
  /** Null at the summary. */
  readonly currentCaseId: string | null
  readonly cases: readonly RunCase[]
}

export interface ProducedFile {
  readonly path: string
  readonly bytes: number
  /** False when it was past a limit and only its name was kept. */
  readonly kept: boolean
}

export function disagrees({ verdict, suggested }: Review): boolean {
  return suggested !== null && suggested !== verdict
}
