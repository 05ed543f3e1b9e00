import { Option, type Command } from 'commander'
import { CLI_AGENT_IDS, type AgentId } from '../domain/model/agent'
import { LIMITS } from '../domain/model/limits'
import { DEFAULT_SAMPLING, type SetupChoice } from '../domain/model/plan'
import { phrase } from '../messages/phrase'
import { helpText } from './help'
import type { JsonOption } from './output'
import { BadValue } from './usage'

export interface Shard {
  /** From 1. */
  readonly index: number
  readonly count: number
}

export interface RunOptions extends JsonOption {
  readonly agent?: readonly AgentId[]
  readonly model?: readonly string[]
  readonly effort?: readonly string[]
  readonly case?: readonly string[]
  readonly tag?: readonly string[]
  readonly shard?: Shard
  readonly changed?: string
  readonly needed?: boolean
  readonly routing?: boolean
  readonly samples: number
  readonly concurrency: number
  readonly timeout?: number
  readonly maxAttempts?: number
  readonly maxCost?: number
  readonly baseline?: boolean
  readonly explicit?: boolean
  readonly wholeTurns?: boolean
  readonly allSamples?: boolean
  readonly setup?: SetupChoice['kind']
  readonly with?: readonly string[]
  readonly rule?: string
  readonly mcp?: string
  readonly sendDescriptions?: boolean
  readonly allowCommands?: boolean
  readonly runUnconfined?: boolean
  readonly allowNetwork?: boolean
  readonly resume?: string | true
  readonly retry?: string | true
  readonly judge?: AgentId
  readonly judgeModel?: string
  readonly judgeBlind?: boolean
  readonly dryRun?: boolean
}

export const whole =
  (most: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text)
    throw new BadValue(phrase('usage.give-whole', { most }))
  }

const positive =
  (most: number) =>
  (text: string): number => {
    if (/^\d*\.?\d+$/.test(text) && Number(text) > 0 && Number(text) <= most) return Number(text)
    throw new BadValue(phrase('usage.give-positive', { most }))
  }

const repeated = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value]

function parseAgents(text: string, earlier: readonly AgentId[] = []): AgentId[] {
  const agents = text.split(',').map((given) => {
    const agent = CLI_AGENT_IDS.find((id) => id === given.trim())
    if (agent) return agent
    throw new BadValue(phrase('usage.give-choice', { choices: CLI_AGENT_IDS }))
  })
  return [...new Set([...earlier, ...agents])]
}

function parseShard(text: string): Shard {
  const [index = 0, count = 0] = /^\d+\/\d+$/.test(text) ? text.split('/').map(Number) : []
  if (index >= 1 && index <= count) return { index, count }
  throw new BadValue(phrase('usage.give-shard'))
}

const MOST_DOLLARS = 10_000
/** The library takes the place of neighbours, and nothing after the first load is judged. */
const NOT_IN_ROUTING = ['with', 'baseline', 'explicit', 'wholeTurns', 'judge', 'judgeModel', 'judgeBlind']

export function withRunOptions(command: Command): Command {
  const { samples, concurrency } = DEFAULT_SAMPLING
  command
    .optionsGroup(helpText('help.title.agents'))
    .option('--agent <id>', helpText('help.run.agent', { agents: CLI_AGENT_IDS }), parseAgents)
    .option('--model <name>', helpText('help.run.model'), repeated)
    .option('--effort <level>', helpText('help.run.effort'), repeated)
    .optionsGroup(helpText('help.title.cases'))
    .option('--case <id>', helpText('help.run.case'), repeated)
    .option('--tag <tag>', helpText('help.run.tag'), repeated)
    .option('--shard <i/n>', helpText('help.run.shard'), parseShard)
    .option('--changed <ref>', helpText('help.changed'))
    .option('--needed', helpText('help.needed'))
    .addOption(new Option('--routing', helpText('routing.help')).conflicts(NOT_IN_ROUTING))
    .optionsGroup(helpText('help.title.sampling'))
    .option('--samples <n>', helpText('help.run.samples'), whole(LIMITS.samples), samples)
    .option('--all-samples', helpText('stopping.help'))
    .option('--concurrency <n>', helpText('help.run.concurrency'), whole(LIMITS.concurrency), concurrency)
    .option(
      '--timeout <seconds>',
      helpText('help.run.timeout', { seconds: LIMITS.turnSeconds }),
      positive(LIMITS.longestTurnSeconds),
    )
    .option('--max-attempts <n>', helpText('help.run.max-attempts'), whole(LIMITS.attemptsOfOneRun))
    .option('--max-cost <dollars>', helpText('help.run.max-cost'), positive(MOST_DOLLARS))
    .option('--baseline', helpText('help.run.baseline'))
    .option('--explicit', helpText('help.run.explicit'))
    .option('--whole-turns', helpText('help.run.whole-turns'))
    .optionsGroup(helpText('help.title.setup'))
    .addOption(new Option('--setup <kind>', helpText('help.run.setup')).choices(['clean', 'mine']))
    .option('--with <skill>', helpText('help.run.with'), repeated)
    .option('--rule <file>', helpText('help.run.rule'))
    .option('--mcp <file>', helpText('help.run.mcp'))
    .option('--send-descriptions', helpText('help.run.send-descriptions'))
    .option('--allow-commands', helpText('help.run.allow-commands'))
    .option('--run-unconfined', helpText('help.run.run-unconfined'))
  // A sampling continues with its original plan, or its samples could not be compared.
  const planned = command.options.map((option) => option.attributeName())
  return command
    .optionsGroup(helpText('ruling.help.title'))
    .addOption(new Option('--judge <agent>', helpText('ruling.help.judge')).choices(CLI_AGENT_IDS))
    .option('--judge-model <name>', helpText('ruling.help.model'))
    .option('--judge-blind', helpText('ruling.help.blind'))
    .optionsGroup(helpText('help.title.other'))
    .addOption(new Option('--resume [id]', helpText('help.run.resume')).conflicts(planned))
    .addOption(new Option('--retry [id]', helpText('help.run.retry')).conflicts([...planned, 'resume']))
    .option('--allow-network', helpText('workspaces.help.allow-network'))
    .option('--dry-run', helpText('help.run.dry-run'))
}
