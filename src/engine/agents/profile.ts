import type { Loading, Passage } from '../../domain/model/loading'
import type { Wording } from '../../domain/model/phrase'
import type { Finding } from '../../domain/model/skill'
import { phrase } from '../../messages/phrase'
import type { SkillText } from '../skills/front-matter'
import type { SkillSource } from '../skills/source'

/** A setting by which a skill keeps an agent from choosing it. */
export interface OptOut extends Pick<Finding, 'line'> {
  /** For the table of what each agent loads. */
  readonly reason: Wording
  /** With none, it is in SKILL.md. */
  readonly file?: string
  /** What the user types to load the skill all the same, or else what keeps it hidden. */
  readonly effect: { readonly command: string } | 'paths' | 'unreachable'
  /** Set when the user cannot invoke the skill either. */
  readonly remedy?: Wording
}

export type Loaded = Omit<Loading, 'agent' | 'name' | 'version' | 'lostWhen'>

/** A command in the instructions that the agent runs by itself as it loads them. */
export interface LiveCommand {
  readonly command: string
  readonly line: number
  /** Neither the agent nor the skill allows it, so it is refused where nobody can be asked. */
  readonly needsApproval: boolean
}

export interface Placeholder {
  readonly written: string
  readonly index: number
}

/** What an agent rewrites or runs in the instructions before the model reads them. */
export interface Template {
  /** Where on a line it would put the skill's arguments. */
  placeholdersIn(line: string): Placeholder[]
  commandsIn(text: SkillText): LiveCommand[]
}

/** Those that an agent fills in when the instructions write them `${NAME}`. */
export type Variables = Readonly<Record<string, 'always' | 'in-plugin'>>

/** How an agent reads a skill. The tests compare each of these with the real CLI's own listing. */
interface Loader {
  /** The version that this was observed on. */
  readonly version: string
  /** It takes a SKILL.md at any depth for a skill. */
  readonly listsInnerSkills?: boolean
  /** `load` is asked about a `skill.md` too. */
  readonly takesOtherFileNames?: boolean
  /** `folder` is the skill's, from the folder of skills. */
  load(skill: SkillSource, folder: string): Loaded
  optOuts?(skill: SkillSource): OptOut[]
  /** The line of a `---` at which it stops reading the front matter too soon. */
  endsEarlyAt?(skill: SkillSource): number | null
}

/** What is known of an agent without running it. `check` loads every profile, so one imports nothing of its adapter. */
export interface Profile extends Loader {
  /** An older one is refused. tests/agents/oldest pins it. */
  readonly leastVersion: string
  /** The front matter that it reads beyond the specification. */
  readonly fields?: readonly string[]
  readonly template?: Template
  readonly variables?: Variables
  /** Where on a line it would put an argument, or nothing if there is none, for an agent that knows no escape. */
  unescapableIn?(line: string): Placeholder[]
  /** A file in a skill that only it reads, and that bears on triggering. */
  readonly skillFile?: { readonly path: string; serversIn(text: string): string[] }
  /** Where in a project it looks for its set-up, and for a routing rule. */
  readonly configFolder: string
  readonly configFiles?: readonly string[]
  readonly ruleFile: string
  /** It reads these as it does its rule, and no other agent does. */
  readonly otherRuleFiles?: readonly string[]
}

const lineOf = (lines: readonly string[], key: string): number =>
  lines.findIndex((each) => each.startsWith(`${key}:`)) + 1 || 1

/** The reasons that several agents share. */
export const WHY = {
  wrongFileName: phrase('loading.wrong-file-name'),
  noFrontMatter: phrase('loading.no-front-matter'),
  brokenYaml: phrase('loading.broken-yaml'),
  bom: phrase('loading.bom'),
  linkedFile: phrase('loading.linked-file'),
  noName: phrase('loading.no-name'),
  noDescription: phrase('loading.no-description'),
} as const

export function dropped(reason: Wording): Loaded {
  return { result: 'dropped', cutAt: null, reason, preview: null, passages: [] }
}

/** The agent refuses the skill, since its description has `count` characters. */
export const overLimit = (limit: number, count: number): Loaded =>
  dropped(phrase('loading.over-limit', { limit, count }))

/** `kept` counts UTF-16 units. Half an emoji counts as lost. */
export function passage(field: Passage['field'], text: string, kept = text.length): Passage {
  const end = Math.max(0, (text.codePointAt(kept - 1) ?? 0) > 0xffff ? kept - 1 : kept)
  return { field, kept: text.slice(0, end), lost: text.slice(end) }
}

/** `disable-model-invocation` is on, so only `command` loads the skill. */
export function invocationOff({ lines }: SkillSource, command: string): OptOut {
  const line = lineOf(lines, 'disable-model-invocation')
  return { reason: phrase('loading.model-invocation-off'), line, effect: { command } }
}

export function hiddenByPaths({ lines }: SkillSource): OptOut {
  return { reason: phrase('loading.hidden-by-paths'), line: lineOf(lines, 'paths'), effect: 'paths' }
}

export function asXml(name: string, description: string): Loaded {
  // Not translated: this is what the agent sends to the model.
  const preview = `<name>${name}</name>\n<description>${description}</description>`
  return description.trim()
    ? { result: 'loads', cutAt: null, reason: '', preview, passages: [passage('description', description)] }
    : { result: 'no-description', cutAt: null, reason: WHY.noDescription, preview, passages: [] }
}

const ENTITIES: Readonly<Record<string, string>> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' }

export const escapedXml = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&${ENTITIES[mark]};`)
