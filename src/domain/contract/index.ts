import type { z } from 'zod'
import type { Release } from '../gate/release'
import type { Loss } from '../gate/sign-off'
import type { CaseFields } from '../judge/case-fields'
import type { AgentId, CliAgentId } from '../model/agent'
import type { CaseProblem } from '../model/case'
import type { Deliverable } from '../model/deliverables'
import type { DocumentPreview, Unopened } from '../model/document'
import type { EvidenceEvent } from '../model/evidence'
import type { Frame } from '../model/frame'
import type { Library, LibraryRun } from '../model/library'
import type { Loading } from '../model/loading'
import type { Pack, ZipCopy } from '../model/pack'
import type { AgentChoice } from '../model/plan'
import type { Problem } from '../model/problem'
import type { RequirementResult } from '../model/requirement'
import type { Attempt, Run } from '../model/run'
import type { ListedScriptCase, ScriptTrial } from '../model/script-case'
import type { ScriptAccess, ScriptReport } from '../model/scripts'
import type { SelfTest, SelfTested } from '../model/self-test'
import type { OpenSkill } from '../model/skill'
import type { Rate } from '../model/statistics'
import type { TargetChoice } from '../model/target'
import type { RunComparison } from '../results/comparison'
import type { Digest } from '../results/digest'
import type { Exhibit, Gallery } from '../results/gallery'
import type { Contest, ContestPlan } from '../results/contest'
import type { Improvement, ImprovementPlan } from '../results/improvement'
import type { RunListing } from '../results/listing'
import type { Progress, Sampling } from '../results/sampling'
import { CASE_WORK, type CALLS } from './calls'
import type { RoutingPlan, RoutingRun, RoutingView } from './routing'
import type { Wording } from '../model/phrase'

export const DRAFT_KINDS = ['positive', 'negative', 'boundary', 'unsafe'] as const
export type DraftedCase = CaseFields & { readonly kind: (typeof DRAFT_KINDS)[number] }

export interface Drafts {
  readonly cases: readonly DraftedCase[]
  /** How many more the model proposed, and why they were dropped. */
  readonly duplicates: number
  readonly unusable: number
}

/** What is begun on a skill's Cases screen, and is in none of its files yet. Each part is JSON. */
export type CaseWork = Partial<Record<(typeof CASE_WORK)[number], string>>

export type PastedCase = CaseFields & { readonly line: number }

export interface Pasted {
  readonly cases: readonly PastedCase[]
  /** The lines that seem to be prose or headings, as the cases that they would be. */
  readonly unsure: readonly PastedCase[]
  readonly problems: readonly CaseProblem[]
}

export interface Delivery {
  /** The address under which each file is served by its path. */
  readonly base: string
  readonly files: readonly Deliverable[]
}

export interface SavedFile {
  readonly fileName: string
  readonly text: string
}

export interface AgentStatus {
  readonly id: CliAgentId
  readonly name: string
  /** Null with no problem for one that is installed when it is first used. */
  readonly path: string | null
  /** Null with no problem until it has been asked. */
  readonly version: string | null
  readonly pathIsSetting: boolean
  readonly howToInstall: string
  readonly takesEffort: boolean
  readonly reportsCost: boolean
  readonly problem: Problem | null
}

export interface Home {
  readonly tester: string
  /** Null until their first review. */
  readonly testerId: string | null
  /** A standing notice from whoever launched the app, such as the demo's. */
  readonly label: string | null
  readonly recent: readonly { readonly folder: string; readonly name: Wording; readonly unfinished: boolean }[]
  /** What the last walkthrough with a custom agent ran. */
  readonly custom: AgentChoice['custom']
  readonly selfTested: Partial<Record<AgentId, SelfTested>>
  readonly examples: readonly { readonly name: string; readonly description: string }[]
}

export interface Activity {
  /** Set while the agent is checked before a first attempt. The terminal holds any question of the agent's own. */
  readonly preparing: {
    readonly terminalId: string | null
    readonly asking: boolean
    /** The workspace's set-up command is running. */
    readonly isSettingUp?: true
  } | null
  /** The attempts whose agents are running: the case at hand, and one run ahead. A terminal has its attempt's id. */
  readonly liveAttemptIds: readonly string[]
  readonly nextIsReady: boolean
}

export interface Walk {
  readonly run: Run
  /** By case id: the score that the case got in the last earlier run. */
  readonly earlierScores: Readonly<Record<string, number | null>>
}

export interface OpenSampling extends Sampling {
  /** Null unless it is running. */
  readonly progress: Progress | null
}

/** Stored attempts that are being judged, as all must be once after an update. */
export type Digesting = Readonly<Record<'done' | 'total', number>>

/** What a model is being asked for, and how many calls that still takes. */
export interface Asking {
  readonly topic: 'cases' | 'description' | 'scores'
  /** The skill that cases are drafted for, which need not be the open one. */
  readonly folder?: string | undefined
  readonly left: number
}

/** A model's work on one run's checklists. */
export interface Judging {
  readonly runId: string
  /** The ids of the attempts that it has yet to answer. */
  readonly waiting: readonly string[]
  /** Why it stopped. */
  readonly problem: Problem | null
}

export interface EngineState {
  readonly judgings: readonly Judging[]
  readonly asking: Asking | null
  readonly digesting: Digesting | null
  /** The agents that are being downloaded, for work that waits on them. */
  readonly installing: readonly CliAgentId[]
  readonly home: Home
  readonly library: Library | null
  /** The last walkthrough of the library's skills, until the tester has closed its outcome. */
  readonly libraryWalk: LibraryRun | null
  /** The same for a sampling of them. */
  readonly librarySampling: LibraryRun | null
  readonly routing: RoutingRun | null
  readonly skill: OpenSkill | null
  /** Set when what is open was unpacked from a zip. */
  readonly zip: ZipCopy | null
  readonly scripts: ScriptReport
  readonly scriptAccess: ScriptAccess
  readonly requirements: readonly RequirementResult[]
  readonly walk: Walk | null
  readonly activity: Activity
  /** The skill's latest sampling, or one opened from History. */
  readonly sampling: OpenSampling | null
  /** The candidate description that was last tried. */
  readonly trial: OpenSampling | null
  /** The open skill's last one. */
  readonly improvement: Improvement | null
  readonly contest: Contest | null
  /** The last one since the engine started. */
  readonly selfTest: SelfTest | null
}

export interface Hit extends Pick<Digest, 'verdict' | 'target' | 'revision' | 'startedAt'> {
  readonly attemptId: string
  readonly runId: string
  readonly prompt: string
  readonly where: 'prompt' | 'note' | 'reply'
  readonly excerpt: string
}

/** A file that differs between two revisions. A side is empty where it has no such file, and null where that is not text. */
export interface FileChange {
  readonly path: string
  readonly before: string | null
  readonly after: string | null
}

/** Counting runs. One is skipped when it holds nothing new. */
export type Imported = Readonly<Record<'imported' | 'skipped', number>>

/** A skill that a record could belong to, with its folders. One that was only imported has none. */
export interface Fit {
  readonly skillId: string
  readonly folders: readonly string[]
}

/** Whether the skill's review file has this machine's results. Null where there is nothing to say. */
export type ReviewFileState = 'none' | 'behind' | 'saved' | null

/** The release, with what the next steps need. */
export interface ReleaseView extends Release {
  /** By target key: how to start a run on it. A record's set-up names files and consents that are not this tester's. */
  readonly choices: Readonly<Record<string, TargetChoice>>
  readonly hasRecord: boolean
  readonly reviewFile: ReviewFileState
}

interface Answers {
  /** `problem` says why the folder given at launch did not open. */
  getState: EngineState & { readonly problem: Problem | null }
  findAgents: AgentStatus[]
  checkAgent: AgentStatus
  /** Whether anything in the new case was masked. */
  saveConversation: boolean
  runSelfTest: SelfTest
  reportSelfTest: SavedFile
  /** With any secret masked. Null when the file is not text. */
  readSource: string | null
  previewDescription: Loading[]
  listAddresses: string[]
  checkAddresses: RequirementResult[]
  /** Null when it was cancelled. */
  tryScript: ScriptTrial | null
  listScriptCases: ListedScriptCase[]
  /** The file that has it now, or null when it was cancelled. */
  saveScriptCase: string | null
  listRuns: RunListing[]
  readAttempt: Attempt
  searchRuns: Hit[]
  compareRuns: RunComparison
  readChanges: FileChange[]
  /** The bytes that were freed. */
  deleteRuns: number
  /** Its path from the skill's root. */
  archiveRecord: string
  /** With several `fits`, nothing was imported. */
  importRecord: Imported & { readonly skillName: string; readonly fits: readonly Fit[] }
  readLosses: Loss[]
  /** By case id. */
  readTriggering: Record<string, Rate>
  readRelease: ReleaseView
  readRouting: RoutingView
  planRouting: RoutingPlan
  planContest: ContestPlan & Pick<RoutingPlan, 'notes'>
  planImprovement: ImprovementPlan & Pick<RoutingPlan, 'notes'>
  previewPack: Pack
  /** With no path, the zip in base64. */
  savePack: string | null
  /** Null when it was cancelled. */
  proposeDescription: string | null
  exportRecord: string
  nameRecord: string
  readPasted: Pasted
  readCaseWork: CaseWork
  /** With no file, the case folders were written into the skill. */
  exportCases: { readonly file: SavedFile | null; readonly count: number; readonly losses: readonly Wording[] }
  /** Null when it was cancelled. */
  draftCases: Drafts | null
  readInstructions: string
  listDeliverables: Delivery
  /** Takes an output file's path and hash. */
  previewDocument: DocumentPreview | Unopened
  /** The folder that they were written to. */
  unpackDeliverables: string
  readGallery: Gallery
  scoreExhibit: Exhibit | null
  readTerminal: Frame[]
}

export type CallName = keyof typeof CALLS
type ResultOf<Name extends CallName> = Name extends keyof Answers ? Answers[Name] : void

export type EngineApi = {
  [Name in CallName]: (...args: z.infer<(typeof CALLS)[Name]>) => ResultOf<Name> | Promise<ResultOf<Name>>
}

/** What the engine tells every connected window. */
export interface WindowApi {
  stateChanged(change: Partial<EngineState>): void
  evidenceAdded(attemptId: string, events: readonly EvidenceEvent[]): void
  /** Something failed in the background, outside any call. */
  problemOccurred(problem: Problem): void
  /** Resolves once the frame is drawn, which holds back an agent that prints faster than that. */
  terminalOutput(terminalId: string, frame: Frame): Promise<void>
}
