import type { Wording } from './phrase'
import type { Problem } from './problem'
import type { DueTraits } from './run-notices'
import type { ScriptStatus } from './scripts'
import type { Severity } from './skill'
import { sum, type Estimate, type Rate } from './statistics'

/** The furthest from a release comes first. */
export const READINESS = ['blocked', 'stale', 'untested', 'ready', 'signed-off'] as const
export type Readiness = (typeof READINESS)[number]

export type NextStep =
  | 'fix-checks'
  | 'fix-cases'
  | 'add-cases'
  | 'run-scripts'
  | 'see-scripts'
  | 'see-failure'
  | 'see-blocker'
  | 'routing'
  | 'walk'
  | 'sample'
  | 'sign-off'
  | 'export'

export interface DueSize {
  readonly cases: number
  /** More than the cases, where one lacks a result on several targets. */
  readonly attempts: number
  /** The most model calls that their simulated users make. */
  readonly userCalls: number
}

/** What the board shows of a skill's release. */
export interface RowRelease {
  readonly readiness: Readiness
  readonly blockers: number
  readonly waived: number
  /** The message of its first blocker. Empty if it has none. */
  readonly why: Wording
  readonly signedBy: string | null
  readonly step: NextStep
  /** Null when there are tests, and they have not run on these files. */
  readonly scripts: (Rate & { readonly status: ScriptStatus }) | null
  readonly cases: Readonly<Record<'passed' | 'failed', number>>
  readonly triggerRate: Estimate
  /** How many cases wait for a person. */
  readonly toWalk: number
  /** What one sample of all that it lacks would take. */
  readonly toSample: DueSize
  /** Its settings name the configurations to test on. */
  readonly hasTargets: boolean
  /** For the notices before each kind of run. Most skills have none. */
  readonly traits?: Readonly<Record<'walk' | 'sample', readonly DueTraits[]>>
}

/** A row as it is kept from one opening of the library to the next. */
export interface KeptRow {
  readonly folder: string
  /** From the library's root. */
  readonly path: string
  /** Null until the skill has been checked, as `release` is. */
  readonly checked: {
    readonly name: string
    readonly description: string
    readonly counts: Readonly<Record<Severity, number>>
    /** The message of its most serious error or warning. Empty if it has none. */
    readonly worst: Wording
    readonly cases: number
    readonly scripts: number
  } | null
  readonly release: RowRelease | null
}

export interface LibraryRow extends KeptRow {
  /** False from when its files or its results may have changed, until they have been looked at again. */
  readonly isCurrent: boolean
  readonly isTrusted: boolean
}

export interface Library {
  readonly folder: string
  readonly isChecking: boolean
  readonly rows: readonly LibraryRow[]
}

export const nameOfRow = ({ checked, path }: KeptRow): string => checked?.name ?? path.split('/').at(-1) ?? path

/** One skill's part in a run over a library. */
export interface Leg {
  readonly folder: string
  readonly name: string
  /** In cases for a walkthrough, and in attempts for a sampling. */
  readonly size: number
  /** Why it was left out or cut short. */
  readonly problem: Problem | null
}

/** A walkthrough or a sampling that goes from skill to skill. Each skill's part is a run of its own in the store. */
export interface LibraryRun {
  /** It is `moving` from one skill's end until the next has begun. */
  readonly phase: 'moving' | 'running' | 'ended' | 'stopped'
  readonly legs: readonly Leg[]
  readonly at: number
  /** Over all the legs, in the unit of their size. */
  readonly done: number
  /** In cases. */
  readonly passed: number
  readonly failed: number
  /** Sampled, and neither: not measured, or left for a person to judge. */
  readonly undecided?: number
  /** Attempts of the legs' sizes that have turned out not to be needed. */
  readonly spare?: number
}

export const totalOf = ({ legs, spare = 0 }: LibraryRun): number => sum(legs.map(({ size }) => size)) - spare

export function isUnderWay(run: LibraryRun | null): run is LibraryRun & { readonly phase: 'moving' | 'running' } {
  return run?.phase === 'moving' || run?.phase === 'running'
}
