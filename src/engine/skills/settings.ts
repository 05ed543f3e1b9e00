import { existsSync, realpathSync, statSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { z } from 'zod'
import { DEFAULT_GATE, type GateSettings } from '../../domain/gate/blocker'
import { PointedFields } from '../../domain/judge/case-fields'
import { CLI_AGENT_IDS } from '../../domain/model/agent'
import { POINTED_FIELDS, type CaseFileSettings, type CaseProblem } from '../../domain/model/case'
import { LIMITS } from '../../domain/model/limits'
import { PLACE_IDS, type PlaceId } from '../../domain/model/place'
import type { Plan } from '../../domain/model/plan'
import type { Rubric } from '../../domain/model/rubric'
import { SEVERITIES } from '../../domain/model/skill'
import { withPaths, type WrittenTarget } from '../../domain/model/target'
import { WrittenTargets } from '../../domain/model/target-schema'
import type { Workspace } from '../../domain/model/workspace'
import { phrase } from '../../messages/phrase'
import { WrittenRubric } from '../cases/written-rubric'
import { once } from '../files/read-once'
import { asIssue } from '../files/schema-issue'
import { readYamlFile } from '../files/yaml-file'
import { ancestorsOf, pathFrom } from '../paths'
import { readWorkspace } from '../workspaces/written'
import { repositoryOf } from './files'
import { textAt } from './origin'

const Level = z.preprocess((value) => (value === false ? 'off' : value), z.enum([...SEVERITIES, 'off']))
const Tuning = z.preprocess(
  (value) => (typeof value === 'object' ? value : { severity: value }),
  z.strictObject({
    severity: Level.optional(),
    max: z.int().positive().optional(),
    min: z.int().positive().optional(),
  }),
)
const SHARE = asIssue(phrase('skill-settings.share'))
const Share = z.preprocess(
  (value) => (typeof value === 'string' && /^[\d.]+ ?[%％]$/.test(value) ? parseFloat(value) / 100 : value),
  z.number(SHARE).min(0, SHARE).max(1, SHARE),
)
const SettingsFile = z.strictObject({
  targets: WrittenTargets.nullish(),
  publish: z
    .preprocess(
      (value) => (typeof value === 'string' ? value.split(/[\s,，]+/) : value),
      z.array(z.enum(PLACE_IDS, asIssue(phrase('skill-settings.site', { names: PLACE_IDS })))),
    )
    .nullish(),
  kind: z.enum(['capability', 'preference']).nullish(),
  rubric: WrittenRubric.nullish(),
  workspace: z.unknown().optional(),
  case_files: z
    .record(
      z.string(),
      z.union(PointedFields.options, asIssue(phrase('skill-settings.case-file', { fields: POINTED_FIELDS }))),
    )
    .nullish(),
  gate: z
    .strictObject({
      reviews: z.boolean(),
      agents: z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(z.enum(CLI_AGENT_IDS))),
      min_score: z.number().min(1).max(5),
      min_trigger_rate: Share,
      max_false_trigger_rate: Share,
      max_warnings: z.int().min(0),
    })
    .partial()
    .nullish(),
  rules: z.record(z.string(), Tuning).nullish(),
  scripts: z
    .strictObject({
      command: z.union([z.string().min(1), z.array(z.string()).min(1)]).optional(),
      timeout: z.number().positive().max(LIMITS.longestTurnSeconds).optional(),
      probes: z.boolean().optional(),
      exit_codes: z.boolean().optional(),
      network: z.boolean().optional(),
    })
    .nullish(),
})

const TargetsAlone = z.object({ targets: SettingsFile.shape.targets })
const PlacesAlone = z.object({ publish: SettingsFile.shape.publish })
const WorkspaceAlone = z.object({ workspace: SettingsFile.shape.workspace })
const CaseFilesAlone = z.object({ case_files: SettingsFile.shape.case_files })

export type Tuning = z.infer<typeof Tuning>

/** What `skillwalk.yaml` says. */
export interface SkillSettings {
  readonly kind: Plan['skillKind']
  readonly rubric: Rubric
  readonly gate: GateSettings
  readonly caseFiles: CaseFileSettings
  /** With the place where it is written. */
  readonly workspace?: (Pick<CaseProblem, 'file' | 'line'> & { readonly asked: Workspace }) | undefined
  /** With paths from the skill's root. */
  readonly targets: readonly WrittenTarget[]
  readonly publish: readonly PlaceId[]
  readonly rules: Readonly<Record<string, Tuning & Pick<CaseProblem, 'file' | 'line'>>>
  readonly scripts: NonNullable<z.infer<typeof SettingsFile>['scripts']>
  readonly problems: readonly CaseProblem[]
}

export const SETTINGS_FILES = ['skillwalk.yaml', 'skillwalk.yml']
const STICKY = 0o1000

const NO_SETTINGS: SkillSettings = {
  kind: null,
  rubric: [],
  caseFiles: {},
  gate: DEFAULT_GATE,
  targets: [],
  publish: [],
  rules: {},
  scripts: {},
  problems: [],
}

/** Anyone may put a file in a temporary folder, and one in the home folder or at a drive's root is no library's. */
function isBeyondLibraries(folder: string): boolean {
  return once(`beyond ${folder}`, () => {
    const isShared = ((statSync(folder, { throwIfNoEntry: false })?.mode ?? 0) & STICKY) > 0
    const isUsers = [homedir(), tmpdir()].some((each) => existsSync(each) && realpathSync.native(each) === folder)
    return isShared || isUsers || dirname(folder) === folder
  })
}

/**
 * The folders whose settings a skill takes, nearest first. It does not matter what was opened, the skill or a library.
 * They end at its repository's root, so that every checkout agrees, unless the skill is that repository.
 */
export function settingsFolders(folder: string, repository: string | null): string[] {
  const top = repository === folder ? repositoryOf(dirname(folder)) : repository
  if (top) return ancestorsOf(folder, top)
  const above = ancestorsOf(folder).slice(1)
  return [folder, ...above.slice(0, above.findIndex(isBeyondLibraries))]
}

function settingsIn(folder: string): string[] {
  return once(`settings ${folder}`, () =>
    SETTINGS_FILES.map((name) => join(folder, name)).filter((path) => existsSync(path)),
  )
}

/** The nearest comes first. */
export function settingsPaths(folder: string, repository: string | null): string[] {
  return settingsFolders(folder, repository).flatMap(settingsIn)
}

/** Whatever else is wrong with the file, since a case that ran without its workspace would fail wrongly. */
function workspaceAlone(path: string, file: string): Workspace | undefined {
  const { data } = readYamlFile(path, file, WorkspaceAlone)
  if (data) return readWorkspace(data.workspace)
  const isAsked = /^workspace\s*[:：]/m.test(textAt(path))
  return isAsked ? { written: {}, sources: [], fault: phrase('workspaces.unread') } : undefined
}

/** The nearer file wins, key by key. */
export function readSettings(folder: string, repository: string | null): SkillSettings {
  return merged(folder, settingsPaths(folder, repository))
}

/** What the skill would have with no file of its own. */
export function inheritedSettings(folder: string, repository: string | null): SkillSettings {
  return merged(folder, settingsFolders(folder, repository).slice(1).flatMap(settingsIn))
}

function merged(folder: string, paths: readonly string[]): SkillSettings {
  return paths.reduceRight((settings, path): SkillSettings => {
    const file = pathFrom(folder, path)
    const { data, problems, lineOf } = readYamlFile(path, file, SettingsFile.nullable(), ['model'])
    const rules = Object.entries(data?.rules ?? {}).map(
      ([id, tuning]) => [id, { ...tuning, file, line: lineOf(['rules', id]) }] as const,
    )
    const rebased = (written: string): string => pathFrom(folder, resolve(dirname(path), written))
    // An error elsewhere in the file can be waived, so `targets` and `publish` must still be read.
    const declared = problems.length > 0 ? readYamlFile(path, file, TargetsAlone, ['model']).data : data
    const publish = (problems.length > 0 ? readYamlFile(path, file, PlacesAlone).data : data)?.publish
    // A library may make one of its skills every other's neighbour, but not its own.
    const targets = declared?.targets
      ?.map((each) => withPaths(each, rebased))
      .map((each) => (each.with && dirname(path) !== folder ? { ...each, with: each.with.filter(Boolean) } : each))
    const pointed = (problems.length > 0 ? readYamlFile(path, file, CaseFilesAlone).data : data)?.case_files
    // A team's file may name many skills' cases, and gives a skill only those that lie in it.
    const caseFiles = Object.entries(pointed ?? {})
      .map(([written, fields]) => [rebased(written.replaceAll('\\', '/')), fields] as const)
      .filter(([own, fields]) => dirname(path) === folder || !fields || !own.startsWith('../'))
    const own = problems.length > 0 ? workspaceAlone(path, file) : readWorkspace(data?.workspace)
    const above = settings.workspace?.asked
    const asked = own && { ...above, ...own, written: { ...above?.written, ...own.written } }
    return {
      workspace: asked ? { asked, file, line: lineOf(['workspace']) } : settings.workspace,
      caseFiles: { ...settings.caseFiles, ...Object.fromEntries(caseFiles) },
      targets: targets ?? settings.targets,
      publish: publish ?? settings.publish,
      kind: data?.kind ?? settings.kind,
      rubric: data?.rubric ?? settings.rubric,
      gate: {
        reviews: data?.gate?.reviews ?? settings.gate.reviews,
        agents: data?.gate?.agents ?? settings.gate.agents,
        minScore: data?.gate?.min_score ?? settings.gate.minScore,
        minTriggerRate: data?.gate?.min_trigger_rate ?? settings.gate.minTriggerRate,
        maxFalseTriggerRate: data?.gate?.max_false_trigger_rate ?? settings.gate.maxFalseTriggerRate,
        maxWarnings: data?.gate?.max_warnings ?? settings.gate.maxWarnings,
      },
      rules: { ...settings.rules, ...Object.fromEntries(rules) },
      scripts: { ...settings.scripts, ...data?.scripts },
      problems: [...settings.problems, ...problems],
    }
  }, NO_SETTINGS)
}
