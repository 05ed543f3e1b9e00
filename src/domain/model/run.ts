import type { AgentId } from './agent'
import type { Case } from './case'
import type { Evidence } from './evidence'
import type { Plan } from './plan'
import type { Problem } from './problem'
import type { Draft, Review } from './review'
import type { Ruling } from './ruling'
import type { Setup } from './setup'
import type { Revision } from './skill'

export interface Attempt {
  readonly id: string
  readonly case: Case
  readonly revision: Revision
  readonly agent: AgentId
  readonly agentVersion: string | null
  /** As the agent reports it, and until then as it was asked for. */
  readonly model: string | null
  /** Missing where it was left to the agent. An older attempt has none, and its run has one model for its agent. */
  readonly askedModel?: string | undefined
  /** The reasoning effort. Null where it was left to the agent, and the agent does not say. */
  readonly effort: string | null
  /** Null where Skillwalk cannot see the agent's set-up. */
  readonly setup: Setup | null
  readonly purpose: 'test' | 'baseline' | 'candidate' | 'routing' | 'explicit'
  readonly mode: 'live' | 'headless' | 'manual'
  /** Which of a sampling's repeats it is, from 1. */
  readonly sample: number | null
  readonly startedAt: string
  readonly endedAt: string | null
  readonly evidence: Evidence
  readonly draft: Draft | null
  /** Oldest first. Reviews are never changed: the last one stands. */
  readonly reviews: readonly Review[]
  /** Models' answers on its checklist, oldest first. Left out where none was asked. */
  readonly rulings?: readonly Ruling[] | undefined
}

export interface RunCase {
  readonly case: Case
  /** `removed`: it has attempts, but has since left the case files. */
  readonly progress: 'pending' | 'skipped' | 'done' | 'removed'
  /** Oldest first. */
  readonly attempts: readonly Attempt[]
}

/** Why a sampling stopped early: for one model of an agent, for the agent, or for all. */
export interface Halt {
  readonly agent: AgentId | null
  /** Only where the run has several for the agent. Null is the agent's own. */
  readonly model?: string | null | undefined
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

/** The attempts that count towards a case's result. The others only help to explain it. */
export function testsOf({ attempts }: Pick<RunCase, 'attempts'>): Attempt[] {
  return attempts.filter(({ purpose }) => purpose === 'test')
}

export function attemptsOf({ cases }: Pick<Run, 'cases'>): Attempt[] {
  return cases.flatMap((entry) => entry.attempts)
}
