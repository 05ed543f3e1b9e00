import type { AgentId } from './agent'
import type { Remembered } from './grant'
import type { RunMocks } from './mocks'
import type { Stopping } from './stopping'

/** An agent with no adapter: any command in the terminal, and the tester's word for the outcome. */
export interface CustomAgent {
  /** The program and its arguments. One that is `{prompt}` gets the case's prompt. */
  readonly command: readonly string[]
  /** Where in a workspace it looks for skills. */
  readonly skillsFolder: string
}

/** A model or an effort goes on a command line, so it cannot look like an option. */
export const MODEL_NAME = /^[^\s-]\S{0,199}$/

export interface AgentChoice {
  readonly agent: AgentId
  /** Null leaves it to the agent. */
  readonly model: string | null
  readonly effort: string | null
  readonly custom?: CustomAgent | undefined
}

/** The model that the tester chose to judge checklists. */
export interface JudgeChoice extends AgentChoice {
  /** Every answer stays hidden until the tester has ticked that checklist. */
  readonly isBlind: boolean
}

export interface SetupChoice {
  readonly kind: 'clean' | 'mine'
  /** The folders of skills to stage beside the one under test. */
  readonly neighbours: readonly string[]
  /** The text of an AGENTS.md, CLAUDE.md or the like, for the workspace. Empty for none. */
  readonly rule: string
  /** The file that it was read from, unless it was typed. */
  readonly ruleFile?: string | null | undefined
  /** A JSON file with `mcpServers`. Only its path is stored, since it may hold keys. */
  readonly mcpFile: string | null
  /** Makes an agent that would leave descriptions out send them. */
  readonly sendsDescriptions: boolean
  /** Headless: any command and the network, not only the skill's scripts. */
  readonly allowsCommands: boolean
  /** Consent to run generated code where the system cannot confine it. */
  readonly allowsUnconfined: boolean
}

export interface SamplingChoice {
  readonly samples: number
  readonly concurrency: number
  /** In seconds, for a case with no `timeout` of its own. */
  readonly timeout: number | null
  /** Each start, resume or retry stops at these. */
  readonly maxAttempts: number | null
  readonly maxCost: number | null
  readonly baseline: boolean
  /** Also invokes the skill by name, once for each case that is not `no-trigger`. */
  readonly explicit: boolean
  /** Never ends an attempt at the load. */
  readonly wholeTurns: boolean
  /** Never stops a case at its verdict. */
  readonly allSamples?: boolean | undefined
  /** A description that is tried in place of the skill's own. Its attempts are no tests. */
  readonly candidate?: string
  /** The first load decides, whichever skill it is. Its attempts are no tests either. */
  readonly routing?: true | undefined
}

/** What the tester chose for a run. */
export interface Choices {
  readonly agents: readonly AgentChoice[]
  readonly setup: SetupChoice
}

export interface Neighbour {
  readonly name: string
  readonly revisionId: string
  /** Its revision holds a whole library, with a folder for each skill. */
  readonly isLibrary?: true | undefined
}

export const PIN_KINDS = ['neighbour', 'library', 'rule', 'mcp'] as const

/** Something that is staged beside the skill, as it was when the run began. */
export interface Pin {
  readonly kind: (typeof PIN_KINDS)[number]
  /** Empty for a rule that was typed. */
  readonly name: string
  /** Of a neighbour's or a whole library's front matter, of a rule's text, or of the servers and their mocks. */
  readonly hash: string
  /** Its path from the skill's root, or from `~`, where that is known. */
  readonly from: string | null
}

/** The choices, with what they led to when the run began. A resumed run goes by this, not by the folders. */
export interface Plan extends Choices {
  readonly neighbours: readonly Neighbour[]
  readonly pins: readonly Pin[]
  /** The MCP servers that the skill declares. */
  readonly requiredServers: readonly string[]
  /** Missing if no case has a mock. */
  readonly mocked?: RunMocks | undefined
  /** From `skillwalk.yaml`: whether the skill adds an ability, or only says how its author likes a thing done. */
  readonly skillKind: 'capability' | 'preference' | null
  readonly runsAhead: boolean
  /** For a retest: the ids of the cases that needed none. */
  readonly leavesOut?: readonly string[]
  /** For a walkthrough: who judges each checklist as its attempt ends. */
  readonly judge?: JudgeChoice | undefined
  /** For a walkthrough: the permissions that the tester chose not to be asked for again. */
  readonly remembered?: readonly Remembered[] | undefined
  /** Missing where every sample is made. */
  readonly stopping?: Stopping | undefined
  /** Null for a walkthrough. */
  readonly sampling: SamplingChoice | null
}

export const DEFAULT_SETUP: SetupChoice = {
  kind: 'clean',
  neighbours: [],
  rule: '',
  mcpFile: null,
  sendsDescriptions: false,
  allowsCommands: false,
  allowsUnconfined: false,
}

export const DEFAULT_SAMPLING: SamplingChoice = {
  samples: 3,
  concurrency: 2,
  timeout: null,
  maxAttempts: null,
  maxCost: null,
  baseline: false,
  explicit: false,
  wholeTurns: false,
}

/** How many descriptions a model proposes when it improves one. */
export const DEFAULT_ROUNDS = 3

export function choiceOf(agent: AgentId): AgentChoice {
  return { agent, model: null, effort: null }
}
