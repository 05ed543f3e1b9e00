import { isDeepStrictEqual } from 'node:util'
import { CLI_AGENT_IDS, type AgentId } from '../domain/model/agent'
import { inWalkingOrder, type Case } from '../domain/model/case'
import { filterCases } from '../domain/model/case-filter'
import { isNamedBy } from '../domain/model/column'
import { MODEL_NAME, type AgentChoice, type Choices, type SamplingChoice, type SetupChoice } from '../domain/model/plan'
import { unmatchedText } from '../messages/case-filter'
import { Refusal, refusal } from '../messages/problem'
import type { DeclaredTarget } from '../domain/model/target'
import { readRule } from '../engine/attempts/pins'
import type { Chosen } from '../engine/attempts/planning'
import type { RunOptions } from './run-options'

/** By agent: the values of `--model` or `--effort`, each once. */
function valuesOf(flag: string, given: readonly string[] = [], agents: readonly AgentId[]): Map<string, Set<string>> {
  const values = new Map<string, Set<string>>()
  for (const text of given) {
    const [, agent = agents.length === 1 ? agents[0] : undefined, value = ''] = /^(?:([a-z]+)=)?(.*)$/s.exec(text) ?? []
    if (!agent || !agents.some((each) => each === agent)) {
      throw refusal('cli.run.which-agent', { flag, text, agent: agents[0], value })
    }
    if (!MODEL_NAME.test(value)) throw refusal('usage.bad-name', { flag, text: value })
    values.set(agent, (values.get(agent) ?? new Set<string>()).add(value))
  }
  return values
}

/** A column for each model of each agent. An agent's effort holds for all of its models. */
function agentChoices({ agent: agents = [], model, effort }: RunOptions): AgentChoice[] {
  const [models, efforts] = [valuesOf('--model', model, agents), valuesOf('--effort', effort, agents)]
  return agents.flatMap((agent) => {
    const [first = null, second] = efforts.get(agent) ?? []
    if (second) throw refusal('usage.given-twice-for-agent', { agent, flag: '--effort', first, second })
    return [...(models.get(agent) ?? [null])].map((each) => ({ agent, model: each, effort: first }))
  })
}

function givenChoices(options: RunOptions): Choices {
  return {
    agents: agentChoices(options),
    setup: {
      kind: options.setup ?? 'clean',
      neighbours: options.with ?? [],
      rule: options.rule === undefined ? '' : readRule(options.rule),
      ruleFile: options.rule,
      mcpFile: options.mcp ?? null,
      sendsDescriptions: options.sendDescriptions ?? false,
      allowsCommands: options.allowCommands ?? false,
      allowsUnconfined: options.runUnconfined ?? false,
    },
  }
}

const OF_A_TARGET = [
  'model',
  'effort',
  'setup',
  'with',
  'rule',
  'mcp',
  'sendDescriptions',
  'allowCommands',
  'runUnconfined',
] as const

/** A run has one set of agent settings and each model of an agent once, so the declared targets may need several runs. */
function declaredChoices(options: RunOptions, declared: readonly DeclaredTarget[]): Choices[] {
  if (declared.length === 0) throw refusal('cli.run.no-agent', { agents: CLI_AGENT_IDS })
  if (OF_A_TARGET.some((key) => options[key] !== undefined)) throw refusal('cli.run.settings-alone')
  const runs: { agents: AgentChoice[]; setup: SetupChoice }[] = []
  for (const { agent, setup, problem } of declared) {
    if (problem) throw refusal('cli.run.bad-target', { message: problem.message })
    const shared = runs.find(
      (run) => isDeepStrictEqual(run.setup, setup) && run.agents.every((each) => !isNamedBy(agent, each)),
    )
    if (!shared?.agents.push(agent)) runs.push({ agents: [agent], setup })
  }
  return runs
}

export function samplingIn(options: RunOptions): SamplingChoice {
  const { samples, concurrency, timeout = null, maxAttempts = null, maxCost = null } = options
  const { baseline = false, explicit = false, wholeTurns = false, allSamples } = options
  return {
    samples,
    concurrency,
    timeout,
    maxAttempts,
    maxCost,
    baseline,
    explicit,
    wholeTurns,
    ...(allSamples && { allSamples }),
  }
}

/** One for each run that is to be made. */
export function chosenIn(
  options: RunOptions,
  declared: readonly DeclaredTarget[],
): (Chosen & { readonly sampling: SamplingChoice })[] {
  const sampling = samplingIn(options)
  const all = options.agent ? [givenChoices(options)] : declaredChoices(options, declared)
  return all.map((choices) => ({ ...choices, sampling, runsAhead: false }))
}

export function matchedCases(all: readonly Case[], { case: names = [], tag: tags = [] }: RunOptions): Set<Case> {
  const matched = filterCases(all, { names, tags })
  if (matched instanceof Set) return matched
  throw new Refusal(unmatchedText(matched))
}

/** Dealt out in turn, so that each shard gets its share of every kind of case. In a library, `dealt` cases came before. */
export function shardOf(cases: readonly Case[], { shard = { index: 1, count: 1 } }: RunOptions, dealt = 0): Case[] {
  return inWalkingOrder(cases).filter((_, place) => (dealt + place) % shard.count === shard.index - 1)
}
