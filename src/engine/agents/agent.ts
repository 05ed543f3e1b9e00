import type { AgentId } from '../../domain/model/agent'
import type { AskedQuestion, Observation } from '../../domain/model/evidence'
import type { Grant } from '../../domain/model/grant'
import type { AgentChoice, SetupChoice } from '../../domain/model/plan'
import type { Problem } from '../../domain/model/problem'
import type { Attempt } from '../../domain/model/run'
import type { Setup } from '../../domain/model/setup'
import type { Environment } from '../process/environment'
import type { McpServers } from './mcp'
import type { Mocked, Mocks } from './mocked'

/** An agent's CLI, as found on this machine. */
export interface Cli {
  readonly name: string
  readonly path: string
  readonly version: string
  readonly env: Environment
}

/** Where a process of the agent runs. */
export interface Place {
  readonly workspace: string
  /** Beside the workspace, for the adapter's own files. Deleted with it. */
  readonly scratch: string
  /** Its processes have no lower id. */
  readonly firstPid?: number
}

interface StagedPlugin {
  readonly name: string
  readonly folder: string
  /** The names of its commands and skills, without its own before them. */
  readonly commands: readonly string[]
  /** Each skill's name, by the name of its folder. */
  readonly skillNames: ReadonlyMap<string, string>
}

export interface StagedSkill extends Place {
  readonly name: string
  /** In a baseline it does not exist. */
  readonly folder: string
  /** The text of its SKILL.md. */
  readonly content: string
  /** The paths of its scripts and its neighbours'. */
  readonly scripts: readonly string[]
  /** The plugin that it lies in, if that is loaded whole. */
  readonly plugin?: StagedPlugin
  /** Skillwalk has made the workspace a git repository. */
  readonly hasRepository?: boolean
}

/** What the tester chose, as an adapter needs it. */
export interface Wanted
  extends Pick<AgentChoice, 'model' | 'effort'>, Pick<SetupChoice, 'kind' | 'rule' | 'allowsCommands'> {
  readonly mcpServers: McpServers
  /** The MCP servers that the skill requires, by its own names for them. */
  readonly requiredServers?: readonly string[]
  readonly mocked?: Mocked | undefined
  /** For a walkthrough, where an agent may ask on its screen what headless it would fail on. */
  readonly isLive?: boolean
  /** For a question that the model only has to answer. */
  readonly hasNoTools?: boolean
}

/** Folders that the agent must not look into, by what they hold. */
export type Guarded = Readonly<Record<'source' | 'data', string>>

export interface Request extends Pick<SetupChoice, 'sendsDescriptions'>, Pick<Wanted, 'requiredServers'> {
  readonly mode: 'live' | 'headless'
  readonly skill: StagedSkill
  readonly prompt: string
  readonly guarded: Guarded
  /** The model is to have its question tool, and `answer` will be called for each use of it. */
  readonly hasAnswers?: boolean
  /** Live: what the agent may do without asking the tester again. */
  readonly grants?: readonly Grant[] | undefined
  readonly mocks?: Mocks | undefined
}

/** One call of the agent's question tool. With null answers it is left to the tester. */
export interface Answered {
  readonly id: string
  readonly questions: readonly AskedQuestion[]
  readonly answers: readonly string[] | null
}

export type Session = Partial<Pick<Attempt, 'model' | 'effort'>>

/** What the agent has written since the last read. */
export interface Output {
  readonly observations: readonly Observation[]
  readonly raw: string
  /** Set when the agent has said what it runs on, which it does once past its own start-up questions. */
  readonly session: Session | null
}

export interface Launch {
  readonly args: readonly string[]
  readonly env: Environment
  /** For a headless agent's standard input. Its other two streams go to the files of `filesOf`. */
  readonly input?: string
  /**
   * For a live agent that takes no prompt on its command line. Once it has turned on bracketed paste, and `isReady`
   * agrees, `keys` are typed piece by piece.
   */
  readonly opening?: { readonly keys: readonly string[]; isReady?(): boolean }
  /** A path that is there while the agent renews the user's login. */
  readonly loginLock?: string
  read(): Output
  /** Live, after a read with no recent key: the keys that allow a remembered request, for an agent that takes no rule. */
  takeKeys?(): string
  answer?(answered: Answered): void
  /** How the turn ended, for a headless agent that says so only as it exits. Call it after the last read. */
  conclude?(exitCode: number | null): Observation[]
  /** Headless, once the agent has exited: how to start it again in the same conversation, with a follow-up. */
  resume?(followUp: string): Pick<Launch, 'args' | 'input'>
}

/** An agent that has been asked what it lists, and is ready to launch in that set-up. */
export interface Driver extends Pick<Setup, 'mcpServers' | 'userSkills' | 'notHidden'> {
  /** Which copy of the skill it would offer the model. */
  readonly lists: 'staged' | 'other-copy' | 'none'
  /** Whether it lists the skill of this name that is staged beside, and would be launched for that one just the same. */
  readonly alsoLists?: (name: string) => boolean
  /** The agent's own word on why it is not the staged one. */
  readonly complaint?: Problem | undefined
  /** The servers that it could not start, for an agent that does not say so in an attempt. */
  readonly failedServers?: readonly string[]
  /** The user's settings, where only the agent can say what they are. They are never stored. */
  readonly settings?: unknown
  launch(request: Request): Launch
  /** Starts it with no prompt, so that it asks its own first-run questions once. Later launches get the answers that were kept. */
  launchIdle?(place: Place): Launch & { keepAnswers(): void }
}

export interface Agent {
  readonly id: AgentId
  readonly command: string
  readonly howToInstall: string
  /** Where in a workspace it looks for skills, and for a routing rule. */
  readonly skillsFolder: string
  readonly ruleFile: string
  /** What it would pick up from the folders above a workspace. */
  readonly ancestorFiles: readonly string[]
  readonly takesEffort: boolean
  readonly reportsCost: boolean
  /** An Esc before the model's first word leaves nothing in its output. */
  readonly hidesInterrupt: boolean
  /** For an agent that tells of an answer only when the call ends: the keys that answer its question. It still gives one late answer for each. */
  readonly answerKeys?: RegExp
  /** For an agent that writes to its home even as it reports its version: what gives it this folder instead. */
  variablesForHome?(folder: string): Environment
  /** The user's settings, for the secrets in them to be masked. It may throw. */
  readonly settings?: (env: Environment) => unknown
  /** Makes no model call. */
  prepare(cli: Cli, wanted: Wanted, skill: StagedSkill, signal: AbortSignal): Promise<Driver>
  /** Why the agent would not hand this text to the model, if so. */
  refuse(text: string, skillName: string): Problem | null
  /** The prompt, with the skill invoked by name. */
  explicit(prompt: string, skillName: string): string
  /** For an agent whose launch has no `answer`: what to type into its questions, piece by piece. */
  keysForAnswers?(questions: readonly AskedQuestion[], answers: readonly string[]): readonly string[]
  /** What to type, piece by piece, so that a follow-up reaches the model as text. */
  keysFor(followUp: string, skillName: string): readonly string[]
}
