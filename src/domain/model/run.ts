import type { Case } from './case'
import type { Evidence } from './evidence'
import type { Plan } from './plan'
import type { Problem } from './problem'
import type { Rubric, Scoring } from './rubric'
import type { Setup } from './setup'
import type { Revision } from './skill'

/** The agents that Skillwalk has an adapter for. Only they give evidence, and only they can be sampled. */
export const CLI_AGENT_IDS = ['claude', 'codex', 'gemini', 'opencode'] as const
export type CliAgentId = (typeof CLI_AGENT_IDS)[number]
export const AGENT_IDS = [...CLI_AGENT_IDS, 'custom', 'manual'] as const
export type AgentId = (typeof AGENT_IDS)[number]
export const AGENT_NAMES: Record<AgentId, string> = {
  claude: 'Claude Code',
  codex: 'Codex',
  gemini: 'Gemini CLI',
  opencode: 'OpenCode',
  custom: 'Custom',
  manual: 'Manual',
}

/** Whether the outcome is the tester's word. */
export function isStatedFor(agent: AgentId): boolean {
  return agent === 'custom' || agent === 'manual'
}

export const VERDICTS = ['pass', 'fail', 'blocked'] as const
export type Verdict = (typeof VERDICTS)[number]

export const SCORE_LABELS = ['Unusable', 'Poor', 'Usable', 'Good', 'Excellent'] as const

/** The tester's word on each checklist item of the attempt's case, in order. Null leaves one undecided. */
export type Ticks = readonly (boolean | null)[]

export interface Review {
  readonly id: string
  readonly verdict: Verdict
  readonly score: number | null
  readonly note: string
  readonly ticks: Ticks
  /** Set when it was scored on a rubric. `score` is then the mean, rounded. */
  readonly scoring: Scoring | null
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
  readonly ticks: Ticks
  /** From the gallery: scores on a rubric, some still missing. */
  readonly begun?: { readonly rubric: Rubric; readonly scores: readonly (number | null)[] } | undefined
  /** For the manual agent: what was pasted before an outcome was stated. */
  readonly reply?: string | undefined
}

export const NO_DRAFT: Draft = { verdict: null, score: null, note: '', ticks: [] }

export interface Attempt {
  readonly id: string
  readonly case: Case
  readonly revision: Revision
  readonly agent: AgentId
  readonly agentVersion: string | null
  readonly model: string | null
  /** The reasoning effort. Null where it was left to the agent, and the agent does not say. */
  readonly effort: string | null
  /** Null where Skillwalk cannot see the agent's set-up. */
  readonly setup: Setup | null
  readonly purpose: 'test' | 'baseline' | 'candidate' | 'explicit'
  readonly mode: 'live' | 'headless' | 'manual'
  /** Which of a sampling's repeats it is, from 1. */
  readonly sample: number | null
  readonly startedAt: string
  readonly endedAt: string | null
  readonly evidence: Evidence
  readonly draft: Draft | null
  /** Oldest first. Reviews are never changed: the last one stands. */
  readonly reviews: readonly Review[]
}

export const PURPOSE_LABELS: Record<Attempt['purpose'], string> = {
  test: 'Test',
  baseline: 'Baseline',
  candidate: 'Candidate',
  explicit: 'Invoked explicitly',
}

export interface RunCase {
  readonly case: Case
  /** `removed`: it has attempts, but has since left the case files. */
  readonly progress: 'pending' | 'skipped' | 'done' | 'removed'
  /** Oldest first. */
  readonly attempts: readonly Attempt[]
}

/** Why a sampling stopped early, for one agent or for all. */
export interface Halt {
  readonly agent: AgentId | null
  readonly problem: Problem
}

export interface Run {
  readonly id: string
  readonly kind: 'walkthrough' | 'sampling'
  readonly skillName: string
  /** A walkthrough's agent, or the first of a sampling's. */
  readonly agent: AgentId
  readonly plan: Plan
  readonly halts: readonly Halt[]
  /** The revision that new attempts get. */
  readonly revision: Revision
  /** Says what is special about the run, such as a scripted model. */
  readonly label: string | null
  readonly startedAt: string
  readonly finishedAt: string | null
  /** It came from a record, so nothing in its plan may be run. */
  readonly isImported: boolean
  /** Null at the summary. */
  readonly currentCaseId: string | null
  readonly cases: readonly RunCase[]
}

export function disagrees({ verdict, suggested }: Review): boolean {
  return suggested !== null && suggested !== verdict
}

export function lastOfEachTester(reviews: readonly Review[]): Review[] {
  return [...new Map(reviews.map((review) => [review.tester, review])).values()]
}

export function effortLabel(effort: string | null): string {
  return effort ?? 'agent default'
}

/** The attempts that can stand for a case. The others only help to explain it. */
export function testsOf({ attempts }: Pick<RunCase, 'attempts'>): Attempt[] {
  return attempts.filter(({ purpose }) => purpose === 'test')
}
