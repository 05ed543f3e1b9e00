import type { Problem } from '../model/problem'
import type { Target } from '../model/target'
import type { Matrix } from '../results/routing'
import type { Progress } from '../results/sampling'

/** What a routing run would send, and what the user should know first. */
export interface RoutingPlan {
  readonly skills: number
  readonly cases: number
  readonly attempts: number
  readonly notes: readonly Problem[]
}

/** The last routing run since the library was opened. */
export interface RoutingRun {
  /** Null once it has ended. */
  readonly progress: Progress | null
  /** Why some cases were not sent. */
  readonly problems: readonly Problem[]
}

export interface ShownMatrix extends Matrix {
  readonly target: Target
  /** When its last attempt began. */
  readonly at: string
  /** The skills that have since been added, removed or given another description, and any changed file of the settings. */
  readonly changed: readonly string[]
  /** By name, as they were tested. */
  readonly descriptions: Readonly<Record<string, string>>
  /** The skills with a miss whose description reached the model cut short. */
  readonly cut: readonly string[]
}

export interface RoutingView {
  /** By name. */
  readonly folders: Readonly<Record<string, string>>
  /** One for each agent and its settings, the newest first. */
  readonly matrices: readonly ShownMatrix[]
  /** The broken skills, which keep every matrix from passing. */
  readonly faults: readonly Problem[]
}
