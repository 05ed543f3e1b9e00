import { InvalidArgumentError, Option, type Command } from 'commander'
import { CLI_AGENT_IDS, type AgentId } from '../domain/model/agent'
import { LIMITS } from '../domain/model/limits'
import { DEFAULT_SAMPLING, type SetupChoice } from '../domain/model/plan'
import type { JsonOption } from './output'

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
  readonly samples: number
  readonly concurrency: number
  readonly timeout?: number
  readonly maxAttempts?: number
  readonly maxCost?: number
  readonly baseline?: boolean
  readonly explicit?: boolean
  readonly wholeTurns?: boolean
  readonly setup?: SetupChoice['kind']
  readonly with?: readonly string[]
  readonly rule?: string
  readonly mcp?: string
  readonly sendDescriptions?: boolean
  readonly allowCommands?: boolean
  readonly runUnconfined?: boolean
  readonly resume?: string | true
  readonly retry?: string | true
  readonly dryRun?: boolean
}

const whole =
  (most: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text)
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`)
  }

const positive =
  (most: number) =>
  (text: string): number => {
    if (/^\d*\.?\d+$/.test(text) && Number(text) > 0 && Number(text) <= most) return Number(text)
    throw new InvalidArgumentError(`Give a number above 0, and at most ${most}.`)
  }

const repeated = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value]

function parseAgents(text: string, earlier: readonly AgentId[] = []): AgentId[] {
  const agents = text.split(',').map((given) => {
    const agent = CLI_AGENT_IDS.find((id) => id === given.trim())
    if (agent) return agent
    throw new InvalidArgumentError(`Choose from ${CLI_AGENT_IDS.join(', ')}.`)
  })
  return [...new Set([...earlier, ...agents])]
}

function parseShard(text: string): Shard {
  const [index = 0, count = 0] = /^\d+\/\d+$/.test(text) ? text.split('/').map(Number) : []
  if (index >= 1 && index <= count) return { index, count }
  throw new InvalidArgumentError('Write it as i/n, with i from 1 to n, such as 2/4.')
}

const MOST_DOLLARS = 10_000

export function withRunOptions(command: Command): Command {
  const { samples, concurrency } = DEFAULT_SAMPLING
  command
    .optionsGroup('Agents:')
    .option(
      '--agent <id>',
      `${CLI_AGENT_IDS.join(', ')}; repeat it or use commas (default: the targets in skillwalk.yaml)`,
      parseAgents,
    )
    .option('--model <name>', 'as `id=name` with several agents (default: the agent’s own)', repeated)
    .option('--effort <level>', 'the reasoning effort, written like --model', repeated)
    .optionsGroup('Cases:')
    .option('--case <id>', 'only this case, by its id or a part of its prompt; repeatable', repeated)
    .option('--tag <tag>', 'only cases with this tag; repeatable', repeated)
    .option('--shard <i/n>', 'only the i-th of n equal parts of the cases', parseShard)
    .optionsGroup('Sampling:')
    .option('--samples <n>', 'attempts at each case on each agent', whole(LIMITS.samples), samples)
    .option('--concurrency <n>', 'attempts at a time', whole(LIMITS.concurrency), concurrency)
    .option(
      '--timeout <seconds>',
      `for a case with none of its own (default: ${LIMITS.turnSeconds})`,
      positive(LIMITS.longestTurnSeconds),
    )
    .option('--max-attempts <n>', 'start no more than this many', whole(LIMITS.attemptsOfOneRun))
    .option('--max-cost <dollars>', 'start no more once this much is reported', positive(MOST_DOLLARS))
    .option('--baseline', 'also send the cases without the skill, and compare')
    .option('--explicit', 'also invoke the skill by name, once a case')
    .option('--whole-turns', 'never end an attempt at the load')
    .optionsGroup('Set-up:')
    .addOption(
      new Option('--setup <kind>', 'hide your other skills, or keep them (default: clean)').choices(['clean', 'mine']),
    )
    .option('--with <skill>', 'stage a neighbour skill; repeatable', repeated)
    .option('--rule <file>', 'stage this as the workspace’s AGENTS.md, CLAUDE.md or GEMINI.md')
    .option('--mcp <file>', 'stage the `mcpServers` of this JSON file')
    .option('--send-descriptions', 'make an agent that would send names alone send descriptions')
    .option('--allow-commands', 'allow any command and the network, not only the skill’s scripts')
    .option('--run-unconfined', 'run generated code even where this machine cannot confine it')
  // A sampling goes on as it was planned, or its samples would not be alike.
  const planned = command.options.map((option) => option.attributeName())
  return command
    .optionsGroup('Other:')
    .addOption(
      new Option('--resume [id]', 'make what the latest sampling, or this one, left unmade').conflicts(planned),
    )
    .addOption(new Option('--retry [id]', 'make its unmeasured attempts again').conflicts([...planned, 'resume']))
    .option('--dry-run', 'say what would be sent, and send nothing')
}
