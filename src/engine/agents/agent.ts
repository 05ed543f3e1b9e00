import type { Observation } from '../../domain/evidence'
import type { Problem } from '../../domain/problem'
import type { AgentId, Setup } from '../../domain/run'
import type { Environment } from '../environment'

/** An agent's CLI, as found on this machine. */
export interface Cli {
  readonly path: string
  readonly version: string
  readonly env: Environment
}

/** Where a process of the agent runs. */
export interface Place {
  readonly workspace: string
  /** Beside the workspace, for the adapter's own files. Deleted with it. */
  readonly scratch: string
}

export interface StagedSkill extends Place {
  readonly name: string
  readonly folder: string
  /** The text of its SKILL.md. */
  readonly content: string
}

/** What the agent has written since the last read. */
export interface Output {
  readonly observations: readonly Observation[]
  readonly raw: string
  /** Set once the agent is past its own start-up questions. */
  readonly session: { readonly model: string | null } | null
}

export interface Launch {
  readonly args: readonly string[]
  readonly env: Environment
  read(): Output
}

export interface Listing {
  readonly setup: Setup
  /** Why the agent would not hand this text to the model, if so. */
  refuse(text: string): Problem | null
}

/** Folders that the agent must not look into, by what they hold. */
export type Guarded = Readonly<Record<'source' | 'data', string>>

export interface Agent {
  readonly id: AgentId
  readonly command: string
  readonly howToInstall: string
  /** Where in a workspace it looks for skills. */
  readonly skillsFolder: string
  /** What it would pick up from the folders above a workspace. */
  readonly ancestorFiles: readonly string[]
  /** Asks the agent, with no model call, whether it offers the staged copy. Throws a Refusal if it does not. */
  list(cli: Cli, skill: StagedSkill, signal: AbortSignal): Promise<Listing>
  /** Starts it with no prompt, so that it asks its own first-run questions once. */
  launchIdle(cli: Cli, place: Place): Launch
  launchLive(cli: Cli, skill: StagedSkill, prompt: string, guarded: Guarded): Launch
  /** What to type, piece by piece, so that a follow-up reaches the model as text. */
  keysFor(followUp: string): readonly string[]
}
