import type { AgentId, CliAgentId } from './agent'
import { keyOf } from './key'
import { memo } from './memo'
import { choiceOf, type AgentChoice, type Pin, type Plan, type SetupChoice } from './plan'
import type { Problem } from './problem'

/** An agent, a model and a set-up. The model is the one that was asked for, since a failed attempt may report none. */
export interface Target
  extends
    Pick<AgentChoice, 'agent' | 'model' | 'effort'>,
    Pick<SetupChoice, 'kind' | 'sendsDescriptions' | 'allowsCommands' | 'allowsUnconfined'> {
  /** The same for two targets of the same content, wherever their files are. */
  readonly key: string
  readonly pins: readonly Pin[]
}

/** One entry of `targets` in skillwalk.yaml. Paths are from the folder of that file. */
export interface WrittenTarget {
  readonly agent: CliAgentId
  readonly model?: string | undefined
  readonly effort?: string | undefined
  readonly setup?: SetupChoice['kind'] | undefined
  readonly with?: readonly string[] | undefined
  readonly rule?: string | undefined
  readonly mcp?: string | undefined
  readonly send_descriptions?: boolean | undefined
  readonly allow_commands?: boolean | undefined
  readonly run_unconfined?: boolean | undefined
}

/** What to start a run on a target with. */
export interface TargetChoice {
  readonly agent: AgentChoice
  readonly setup: SetupChoice
}

export interface DeclaredTarget extends TargetChoice {
  readonly target: Target
  /** With paths from the skill's root. */
  readonly written: WrittenTarget
  /** Why a file that it names cannot be read. */
  readonly problem: Problem | null
}

export function keyed(target: Omit<Target, 'key'>): Target {
  const { agent, model, effort, kind, sendsDescriptions, allowsCommands, allowsUnconfined, pins } = target
  const own = { agent, model, effort, kind, sendsDescriptions, allowsCommands, allowsUnconfined }
  return { ...own, pins, key: keyOf(own, pins.map(({ kind, hash }) => kind + hash).sort()) }
}

export function targetOf({ agent: choice, setup }: TargetChoice, pins: readonly Pin[]): Target {
  // Two custom commands are two agents.
  return keyed({ ...setup, ...choice, model: choice.custom?.command[0]?.split(/[/\\]/).at(-1) ?? choice.model, pins })
}

/** One for each of a run's columns. */
export const targetsOf = memo(({ agents, setup, pins }: Plan): Target[] =>
  agents.map((agent) => targetOf({ agent, setup }, pins)),
)

/** The one that an attempt was made on. Given a run with one column, that column's. */
export function targetIn(
  plan: Plan,
  { agent, askedModel }: { readonly agent: AgentId; readonly askedModel?: string | undefined },
): Target {
  const own = targetsOf(plan).filter((each) => each.agent === agent)
  const model = askedModel ?? null
  return (
    own.find((each) => own.length === 1 || each.model === model) ??
    targetOf({ agent: { ...choiceOf(agent), model }, setup: plan.setup }, plan.pins)
  )
}

/** By `placeOf`: what each pinned file holds now. One that cannot be read is absent, and makes nothing stale. */
export type PinnedFiles = Readonly<Record<string, string>>

export function placeOf({ kind, from }: Pick<Pin, 'kind' | 'from'>): string {
  return `${kind} ${from}`
}

/** The first of its pins whose file has changed since. A pin with no hash matches any content. */
export function changedPin({ pins }: Pick<Target, 'pins'>, files: PinnedFiles): Pin | undefined {
  return pins.find((pin) => pin.hash && (files[placeOf(pin)] ?? pin.hash) !== pin.hash)
}

/** What the same choices would give today. */
export function asToday(target: Target, files: PinnedFiles): Target {
  return keyed({ ...target, pins: target.pins.map((pin) => ({ ...pin, hash: files[placeOf(pin)] ?? pin.hash })) })
}

export function withPaths(target: WrittenTarget, change: (path: string) => string): WrittenTarget {
  return {
    ...target,
    ...(target.with && { with: target.with.map(change) }),
    ...(target.rule && { rule: change(target.rule) }),
    ...(target.mcp && { mcp: change(target.mcp) }),
  }
}
