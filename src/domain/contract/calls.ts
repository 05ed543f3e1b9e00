import { z } from 'zod'
import { CaseFields, PointedFields } from '../judge/case-fields'
import { AGENT_IDS, CLI_AGENT_IDS } from '../model/agent'
import { CASE_FORMATS, EXPECTS } from '../model/case'
import { OUTCOMES } from '../model/evidence'
import { GRANT_KINDS } from '../model/grant'
import { LANGUAGES } from '../model/language'
import { LIMITS } from '../model/limits'
import { PLACE_IDS } from '../model/place'
import { VERDICTS } from '../model/review'
import { RubricSchema } from '../model/rubric-schema'
import { SCRIPT_CASE_FILES, SCRIPT_CHECK_KINDS } from '../model/script-case'
import { ModelName, WrittenTargets } from '../model/target-schema'
import { characterCount } from '../model/words'
import { RECORD_FORMATS } from './record-formats'

const id = z.string().min(1).max(1000)
const path = z.string().min(1).max(4096)
const prompt = z.string().trim().min(1).max(LIMITS.promptCharacters)
export const CASE_WORK = ['unsaved', 'typed', 'pasted', 'drafts', 'accepted', 'failure'] as const

const newCase = z.object({ prompt, expect: z.enum(EXPECTS) })
const score = z.int().min(1).max(5).nullable()
const note = z.string().max(LIMITS.noteCharacters)
const tester = z.string().trim().min(1).max(100)
const ticks = z.array(z.boolean().nullable()).max(LIMITS.cases).readonly()
const reply = z.string().max(LIMITS.replyCharacters)
const verdict = z.enum(VERDICTS)
const grant = z.object({ kind: z.enum(GRANT_KINDS), value: z.string() })
const cells = z.int().min(2).max(1000)
const format = z.enum(RECORD_FORMATS)
/** Defaults to the app's language. JSON, CSV and JUnit are always in English. */
const recordLanguage = z.enum(LANGUAGES).nullish()
const ids = z.array(id).min(1).max(LIMITS.cases).readonly()
const description = note
  .trim()
  .min(1)
  .refine((text) => characterCount(text) <= LIMITS.descriptionCharacters)
const places = z.array(z.enum(PLACE_IDS)).max(PLACE_IDS.length).readonly()
const scriptInput = z.object({
  script: path,
  args: z.array(z.string()).max(1000).readonly(),
  stdin: z.string().max(LIMITS.textFileBytes),
  fixtures: z.array(path).readonly(),
})
const scriptDraft = scriptInput.extend({
  name: z.string(),
  exitCode: z.union([z.int(), z.literal('nonzero')]),
  checks: z
    .array(z.object({ kind: z.enum(SCRIPT_CHECK_KINDS), at: z.string(), text: z.string() }))
    .max(1000)
    .readonly(),
})
const scriptCase = z.object({ file: z.enum(SCRIPT_CASE_FILES), index: z.int().min(0), stamp: id })
const agentChoice = z.object({ agent: z.enum(AGENT_IDS), model: ModelName.nullable(), effort: ModelName.nullable() })
const cliChoice = agentChoice.extend({ agent: z.enum(CLI_AGENT_IDS) })
const judge = cliChoice.extend({ isBlind: z.boolean() })
const custom = z.object({ command: z.array(z.string()).min(1).max(100).readonly(), skillsFolder: path })
const setup = z.object({
  kind: z.enum(['clean', 'mine']),
  neighbours: z.array(path).max(LIMITS.neighbours).readonly(),
  rule: note,
  ruleFile: path.nullish(),
  mcpFile: path.nullable(),
  sendsDescriptions: z.boolean(),
  allowsCommands: z.boolean(),
  allowsUnconfined: z.boolean(),
})
const skillFolders = z.array(path).min(1).max(LIMITS.libraryFolders).readonly()
const sampling = z.object({
  samples: z.int().min(1).max(LIMITS.samples),
  concurrency: z.int().min(1).max(LIMITS.concurrency),
  timeout: z.number().positive().max(LIMITS.longestTurnSeconds).nullable(),
  maxAttempts: z.int().min(1).nullable(),
  maxCost: z.number().positive().nullable(),
  baseline: z.boolean(),
  explicit: z.boolean(),
  wholeTurns: z.boolean(),
  allSamples: z.boolean().optional(),
})

const routing = sampling.pick({ samples: true, concurrency: true }).extend({ agent: cliChoice, setup })
const contest = sampling.pick({ samples: true }).extend({
  ...{ agent: agentChoice, setup },
  /** The open library's other skills are installed too. */
  hasLibrary: z.boolean(),
})
const improvement = contest.extend({ rounds: z.int().min(1).max(LIMITS.improvementRounds) })

/** What a record is of: the release, or some runs. With a case, what is meant for people shows that case alone. */
const extent = z.union([z.literal('release'), z.object({ runIds: ids, caseId: id.optional() })])

export type Extent = z.infer<typeof extent>
export type NewCase = z.infer<typeof newCase>
/** The arguments of every call that a window may make. The engine checks each call against this. */
export const CALLS = {
  getState: z.tuple([]),
  /** The window's language, for the few texts that the engine writes out. */
  speak: z.tuple([z.enum([...LANGUAGES, 'en-XA'])]),
  /** For later launches. Null follows the system. */
  keepLanguage: z.tuple([z.enum(LANGUAGES).nullable()]),
  /** Starts none of them. `checkAgent` asks one for its version. */
  findAgents: z.tuple([]),
  checkAgent: z.tuple([z.enum(CLI_AGENT_IDS)]),
  cancelInstalling: z.tuple([]),
  setAgentPath: z.tuple([z.enum(AGENT_IDS), path.nullable()]),
  runSelfTest: z.tuple([cliChoice]),
  cancelSelfTest: z.tuple([]),
  reportSelfTest: z.tuple([]),
  /** For this version of the agent. */
  declineSelfTest: z.tuple([z.enum(CLI_AGENT_IDS), id]),
  /** The flag says that this is another person, and not a new name for the same one. */
  setTester: z.tuple([tester, z.boolean()]),

  openFolder: z.tuple([path]),
  closeLibrary: z.tuple([]),
  openExample: z.tuple([id]),
  closeSkill: z.tuple([]),
  forgetFolder: z.tuple([path]),
  setTrust: z.tuple([z.boolean()]),

  lookAtLibrary: z.tuple([]),
  trustSkills: z.tuple([skillFolders]),
  /** The choice is for those skills that declare no target. The flag says whether to run ahead. */
  walkLibrary: z.tuple([
    skillFolders,
    z.object({ agent: agentChoice.extend({ custom: custom.optional() }), setup }),
    z.boolean(),
  ]),
  /** What their release checks lack. The choice is for the cases that may pass on any target. */
  sampleLibrary: z.tuple([skillFolders, z.object({ agent: agentChoice, setup }), sampling]),
  /** One that is over is forgotten. */
  stopLibraryRun: z.tuple([z.enum(['walk', 'sample'])]),

  readRouting: z.tuple([]),
  planRouting: z.tuple([routing]),
  startRouting: z.tuple([routing]),
  cancelRouting: z.tuple([]),

  addCases: z.tuple([z.array(CaseFields).min(1).max(LIMITS.cases).readonly()]),
  /** The case as the tester saw it, what it is to be, and whether it may move to cases.yaml for that. */
  editCase: z.tuple([id, CaseFields, CaseFields, z.boolean()]),
  deleteCase: z.tuple([id, CaseFields]),
  /** A file, and which of its keys hold what. */
  pointAtFields: z.tuple([z.string(), PointedFields]),
  /** To the place of the second. */
  relabelCases: z.tuple([z.array(id).max(LIMITS.cases), z.enum(EXPECTS)]),
  moveCase: z.tuple([id, id]),
  undoCaseEdit: z.tuple([]),
  readCaseWork: z.tuple([path]),
  /** For a skill's folder. Null forgets a part. */
  keepCaseWork: z.tuple([path, z.enum(CASE_WORK), z.string().max(LIMITS.caseFileBytes).nullable()]),
  readPasted: z.tuple([z.string().max(LIMITS.textFileBytes), z.enum(EXPECTS)]),
  exportCases: z.tuple([z.enum(CASE_FORMATS)]),
  draftCases: z.tuple([cliChoice]),
  /** Drafting, or a model's judging. */
  cancelQuestion: z.tuple([]),
  /** An attempt, and the tester's note on it. */
  makeGolden: z.tuple([id, note]),
  /** An attempt, whose messages and answers become a new case. */
  saveConversation: z.tuple([id]),

  readSource: z.tuple([path]),
  /** It may be over the limit, to show what agents then do. */
  previewDescription: z.tuple([note.trim().min(1)]),
  openInEditor: z.tuple([path, z.int().min(1)]),
  applyFixes: z.tuple([z.array(z.string())]),
  listAddresses: z.tuple([]),
  checkAddresses: z.tuple([]),
  runScripts: z.tuple([]),
  cancelScripts: z.tuple([]),
  /** With the revision and the steps that the tester saw. */
  recordManual: z.tuple([
    id,
    z.object({
      suite: z.string(),
      name: z.string(),
      steps: z.string(),
      verdict: z.enum(['pass', 'fail']),
      note: note.trim(),
    }),
  ]),
  tryScript: z.tuple([scriptInput]),
  cancelTry: z.tuple([]),
  allowNetwork: z.tuple([z.boolean()]),
  listScriptCases: z.tuple([]),
  saveScriptCase: z.tuple([scriptDraft]),
  editScriptCase: z.tuple([scriptCase, scriptDraft]),
  deleteScriptCase: z.tuple([scriptCase]),

  listRuns: z.tuple([]),
  openRun: z.tuple([id]),
  closeRun: z.tuple([]),
  /** In the order of these runs, until there are enough hits. */
  searchRuns: z.tuple([z.string().trim().min(1).max(200), z.array(id).readonly()]),
  compareRuns: z.tuple([id, id]),
  /** With null, against the skill on disk. */
  readChanges: z.tuple([id, id.nullable()]),
  readLosses: z.tuple([ids]),
  /** With the reason, which is needed where that loses a current failure. */
  deleteRuns: z.tuple([ids, note.trim()]),
  /** The flag says whether to mask. */
  exportRecord: z.tuple([extent, format, z.boolean(), recordLanguage]),
  saveRecord: z.tuple([extent, format, z.boolean(), path, recordLanguage]),
  nameRecord: z.tuple([extent, format]),
  archiveRecord: z.tuple([extent, z.boolean(), recordLanguage]),
  /** With the id of the skill that it is to join, once the tester has chosen among several. */
  importRecord: z.tuple([z.object({ name: path, text: z.string().optional() }), id.nullish()]),

  previewPack: z.tuple([places]),
  /** With the hash of the zip that the tester saw. */
  savePack: z.tuple([places, id, path.nullable()]),

  readRelease: z.tuple([]),
  setTargets: z.tuple([WrittenTargets]),
  /** What the skill's own description has done on a target, by its key. */
  readTriggering: z.tuple([id]),
  /** The revision that the tester saw, and a reason for each blocker by its id. */
  signOff: z.tuple([id, z.object({ tester, note }), z.array(z.tuple([z.string(), note.trim()])).readonly()]),
  saveReviews: z.tuple([]),
  tryDescription: z.tuple([description, z.object({ agent: agentChoice, setup }), z.int().min(1).max(LIMITS.samples)]),
  /** The same cases, agent and set-up as the trial, with the skill's own description. */
  sampleCurrent: z.tuple([]),
  cancelTrial: z.tuple([]),
  proposeDescription: z.tuple([cliChoice]),
  planImprovement: z.tuple([improvement]),
  improveDescription: z.tuple([improvement]),
  planContest: z.tuple([contest]),
  contestDescription: z.tuple([description, contest]),
  /** Or a contest. */
  cancelImprovement: z.tuple([]),
  /** The description that the tester saw, and the one to put in its place. */
  applyDescription: z.tuple([z.string().nullable(), description]),

  startSampling: z.tuple([z.array(agentChoice).min(1).max(LIMITS.columns).readonly(), setup, sampling, ids.nullish()]),
  cancelSampling: z.tuple([]),
  continueSampling: z.tuple([z.enum(['unmade', 'unmeasured'])]),
  /** One case in one column. */
  sampleExplicitly: z.tuple([agentChoice.omit({ effort: true }).extend({ caseId: id })]),
  reviewSample: z.tuple([id, z.object({ verdict, score, ticks }).partial()]),
  readAttempt: z.tuple([id]),

  readGallery: z.tuple([]),
  sampleCase: z.tuple([id, cliChoice, setup, sampling.pick({ samples: true, baseline: true })]),
  scoreExhibit: z.tuple([id, RubricSchema, z.array(score).readonly()]),
  prefer: z.tuple([z.object({ left: id, right: id, winner: id.nullable() })]),
  withdrawPreference: z.tuple([id, id]),
  /** One after another. It stops at the first failure of the agent, and when it is cancelled. */
  judgeExhibits: z.tuple([ids, RubricSchema, cliChoice]),

  /** The checklists of the open sampling that this judge has yet to answer. */
  judgeSampling: z.tuple([judge]),
  /** An attempt of the open walkthrough, on which its judge gave no answers. */
  judgeAgain: z.tuple([id]),
  /** For a run. */
  cancelJudging: z.tuple([id]),

  /** Whether to run ahead, for a retest its cases, and who judges the checklists. */
  startWalkthrough: z.tuple([
    agentChoice.extend({ custom: custom.optional() }),
    setup,
    z.boolean(),
    ids.nullish(),
    judge.nullish(),
  ]),
  setRunsAhead: z.tuple([z.boolean()]),
  rememberPermissions: z.tuple([z.array(grant).readonly()]),
  withdrawPermission: z.tuple([grant]),
  /** An attempt that helps to explain a miss, and stands for nothing. */
  explainCase: z.tuple([id, z.enum(['explicit', 'candidate'])]),
  cancelPreparing: z.tuple([]),
  showCase: z.tuple([id.nullable()]),
  runCase: z.tuple([id]),
  skipCase: z.tuple([id]),
  revisitCases: z.tuple([]),
  tryPrompt: z.tuple([newCase]),
  keepCase: z.tuple([id]),
  /** Fields that are left out stay as they were. */
  saveDraft: z.tuple([id, z.object({ verdict: verdict.nullable(), score, note, ticks, reply }).partial()]),
  saveReview: z.tuple([id, z.object({ verdict, score, note, ticks, isChosen: z.boolean().optional() })]),
  stateOutcome: z.tuple([id, z.enum(OUTCOMES), reply]),
  sendFollowUp: z.tuple([id, prompt]),
  stopAttempt: z.tuple([id]),
  finishWalkthrough: z.tuple([]),

  readInstructions: z.tuple([id]),
  listDeliverables: z.tuple([id]),
  previewDocument: z.tuple([z.string(), z.string()]),
  unpackDeliverables: z.tuple([id]),
  readTerminal: z.tuple([id]),
  writeTerminal: z.tuple([id, z.string().max(LIMITS.replyCharacters)]),
  resizeTerminal: z.tuple([cells, cells]),
}
