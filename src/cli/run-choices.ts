import { CLI_AGENT_IDS, type AgentId } from '../domain/model/agent'
import { inWalkingOrder, type Case } from '../domain/model/case'
import { LIMITS } from '../domain/model/limits'
import { MODEL_NAME, type AgentChoice, type SamplingChoice } from '../domain/model/plan'
import { Refusal } from '../domain/model/problem'
import { clip } from '../domain/model/words'
import type { Chosen } from '../engine/attempts/planning'
import { readText } from '../engine/files/text'
import type { RunOptions } from './run-options'

/** By agent: the values of `--model` or `--effort`. */
function valuesOf(flag: string, given: readonly string[] = [], agents: readonly AgentId[]): Map<string, string> {
  const entries = given.map((text) => {
    const [, agent = agents.length === 1 ? agents[0] : undefined, value = ''] = /^(?:([a-z]+)=)?(.*)$/s.exec(text) ?? []
    if (!agent || !agents.some((each) => each === agent)) {
      const remedy = `Write it as \`${flag} ${agents[0]}=${value}\`, with an agent that --agent names.`
      throw new Refusal(`\`${flag} ${text}\` does not say which agent it is for.`, remedy)
    }
    if (!MODEL_NAME.test(value))
      throw new Refusal(`“${value}” is no value for ${flag}.`, 'Give one word that does not begin with a dash.')
    return [agent, value] as const
  })
  return new Map(entries)
}

function agentChoices({ agent: agents = [], model, effort }: RunOptions): AgentChoice[] {
  if (agents.length === 0)
    throw new Refusal('No agent was chosen.', `Add --agent with one of ${CLI_AGENT_IDS.join(', ')}.`)
  const [models, efforts] = [valuesOf('--model', model, agents), valuesOf('--effort', effort, agents)]
  return agents.map((agent) => ({ agent, model: models.get(agent) ?? null, effort: efforts.get(agent) ?? null }))
}

function readRule(path: string | undefined): string {
  const rule = path === undefined ? '' : readText(path)
  if (rule.length <= LIMITS.noteCharacters) return rule
  throw new Refusal(
    `${path} has more than ${LIMITS.noteCharacters.toLocaleString('en')} characters.`,
    'Keep only the routing rule.',
  )
}

export function chosenIn(options: RunOptions): Chosen & { readonly sampling: SamplingChoice } {
  const { samples, concurrency, timeout = null, maxAttempts = null, maxCost = null } = options
  const { baseline = false, explicit = false, wholeTurns = false } = options
  return {
    agents: agentChoices(options),
    setup: {
      kind: options.setup,
      neighbours: options.with ?? [],
      rule: readRule(options.rule),
      mcpFile: options.mcp ?? null,
      sendsDescriptions: options.sendDescriptions ?? false,
      allowsCommands: options.allowCommands ?? false,
      allowsUnconfined: options.runUnconfined ?? false,
    },
    sampling: { samples, concurrency, timeout, maxAttempts, maxCost, baseline, explicit, wholeTurns },
    runsAhead: false,
  }
}

/** A filter that matches nothing is a slip, and must not pass for a run with no failures. */
function matching(
  cases: readonly Case[],
  wanted: readonly string[],
  find: (text: string) => Case[],
  refuse: (text: string) => Refusal,
): readonly Case[] {
  if (wanted.length === 0) return cases
  const found = wanted.flatMap((text) => {
    const matches = find(text)
    if (matches.length === 0) throw refuse(text)
    return matches
  })
  const chosen = new Set(found)
  return cases.filter((each) => chosen.has(each))
}

/** Golden cases are in every run. */
export function filterCases(all: readonly Case[], { case: names = [], tag: tags = [] }: RunOptions): readonly Case[] {
  const byName = (text: string): Case[] => {
    const exact = all.filter(({ id }) => id === text)
    return exact.length > 0
      ? exact
      : all.filter(({ prompt }) => text && prompt.toLowerCase().includes(text.toLowerCase()))
  }
  const named = matching(
    all,
    names,
    byName,
    (text) => new Refusal(`No case has the id or the words “${text}”.`, '`skillwalk cases` lists them.'),
  )
  const known = [...new Set(named.flatMap((each) => each.tags ?? []))]
  const remedy = known.length > 0 ? `The tags are ${clip(known.join(', '), 300)}.` : 'Give cases `tags` in cases.yaml.'
  const tagged = matching(
    named,
    tags,
    (tag) => named.filter((each) => each.tags?.includes(tag)),
    (tag) => new Refusal(`No ${names.length > 0 ? 'chosen ' : ''}case has the tag “${tag}”.`, remedy),
  )
  const chosen = new Set(tagged)
  return all.filter((each) => each.golden || chosen.has(each))
}

/** Dealt out in turn, so that each shard gets its share of every kind of case. */
export function shardOf(cases: readonly Case[], { shard = { index: 1, count: 1 } }: RunOptions): Case[] {
  return inWalkingOrder(cases).filter((_, place) => place % shard.count === shard.index - 1)
}
