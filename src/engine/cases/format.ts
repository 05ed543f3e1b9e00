import { fieldsOf, type CaseFields } from '../../domain/judge/case-fields'
import type { Case, CaseProblem, Expect, Pointed } from '../../domain/model/case'
import type { Expectation } from '../../domain/model/expectation'
import { assumedExpect } from '../../domain/model/stated'
import { phrase, sentences } from '../../messages/phrase'
import { refusal } from '../../messages/problem'
import { hashOf } from '../files/hash'
import { readWorkspace } from '../workspaces/written'
import { WORKBOOK } from './file-names'
import type { Child } from './tree'

/** A file that may hold cases. */
export interface Candidate {
  /** From the skill's root, with forward slashes. */
  readonly path: string
  /** `meant` is a case file by its name, `likely` by its place, and `possible` only if its content says so. */
  readonly standing: 'meant' | 'likely' | 'possible'
  /** It is stored among other skills' cases, and counts only if it names this one. */
  readonly isShared?: boolean
  /** For a shared file: the names of all the skills that share its folder. */
  readonly neighbours?: ReadonlySet<string>
  /** For a shared file: there is no other skill, so it counts unless it names one. */
  readonly isAlone?: boolean
  readonly pointed?: Pointed | undefined
}

export interface CaseFile extends Candidate {
  readonly text: string
  readonly folder: string
  /** Null when a case file is read with no skill around it. */
  readonly skillName: string | null
}

/** What another tool keeps with a case, and Skillwalk does not use. */
export interface Foreign {
  /** The keys that can be written out again beside the case's own. */
  readonly keys: readonly Child[]
  /** The names of the rest. */
  readonly names: readonly string[]
}

export type ReadCase = Case & { readonly foreign?: Foreign }

export function withForeign(each: ReadCase, { keys = [], names = [] }: Partial<Foreign> = {}): ReadCase {
  if (keys.length + names.length === 0) return each
  const { foreign: own = { keys: [], names: [] } } = each
  const added = keys.filter(({ key }) => !own.keys.some((known) => known.key === key))
  return { ...each, foreign: { keys: [...own.keys, ...added], names: [...own.names, ...names] } }
}

export interface CasesRead {
  readonly cases: ReadCase[]
  readonly problems: CaseProblem[]
}

/** By path: a file's new text, or null to delete it. */
export type Changes = Readonly<Record<string, string | null>>

/** One file's cases, as written, and the ways to change them by their index. Null means that the format cannot. */
export interface CaseDocument extends CasesRead {
  readonly checks?: ReadonlyMap<string, readonly Expectation[]>
  /** It could not be read, and may as well be the skill's own data, which an agent has to get. */
  readonly mayBeData?: boolean
  replace(index: number, fields: CaseFields): Changes | null
  /** Writes this label on several cases in one pass, also on one that is only assumed to have it. */
  relabel(indexes: readonly number[], expect: Expect): Changes | null
  remove(index: number): Changes
  isRow?(index: number): boolean
  /** What the author wrote with a case that is no field of it, and has to go where it goes. */
  remarks?(index: number): string[]
  /** As `replace`, and gives the case `golden: true`. */
  makeGolden?(index: number, fields: CaseFields): Changes | null
  move(from: number, to: number): Changes | null
}

export function promptId(prompt: string): string {
  return hashOf(prompt.normalize('NFC')).slice(0, 10)
}

/** With a null `expect` where its file gives it no label. */
export type Unlabelled = Omit<CaseFields, 'expect'> & { readonly expect: Expect | null }

/** A case with only the keys that it uses. Its fixtures and checks are not looked up yet. */
export function caseOf(
  fields: Unlabelled,
  place: Pick<Case, 'source' | 'golden' | 'workspace'> & { id?: string | undefined },
  skillName: string | null,
): Case {
  const { prompt, expect: label, expectations, project, fixtures, workspace, mocks, ...optional } = fields
  const expect = label ?? assumedExpect(fields, skillName)
  const seeds = [...(project ? [{ path: project, isProject: true }] : []), ...fixtures.map((path) => ({ path }))]
  const given = Object.entries({
    ...optional,
    isAssumed: !label,
    mocks: mocks && { path: mocks, files: [], names: [] },
    workspace: place.workspace ?? (workspace && readWorkspace(workspace)),
    fixtures: seeds.map((seed) => ({ ...seed, files: [] })),
  })
  return {
    ...{ id: place.id ?? promptId(prompt), prompt, expect, golden: place.golden, expectations, source: place.source },
    ...Object.fromEntries(given.filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value))),
  }
}

/** The id that the author wrote, if any. The case must be as read from its file, before merging. */
export function writtenId({ id, prompt }: Case): string | undefined {
  return id === promptId(prompt) ? undefined : id
}

/** Only a case that should not trigger can name the skill that should. */
export function relabelled(each: Case, expect: Expect): CaseFields {
  const fields = fieldsOf(each)
  const expectations = fields.expectations.filter(({ kind }) => expect === 'no-trigger' || kind !== 'skill_triggered')
  return { ...fields, expect, expectations }
}

/** A case on its way into a file. */
export interface Added extends Pick<Case, 'marks'> {
  readonly fields: CaseFields
  /** Of a case that comes from another file, so that it keeps its history. */
  readonly id?: string | undefined
  readonly golden?: boolean | undefined
  /** Its messages are written as `turns`, though none has an expectation yet. */
  readonly hasTurns?: boolean
  readonly remarks?: readonly string[] | undefined
}

export function withNoCases(...problems: CaseProblem[]): CaseDocument {
  return { cases: [], problems, replace: () => null, relabel: () => null, remove: () => ({}), move: () => null }
}

/** For a format that an edit could not be written to without loss. */
export function readOnly(
  { path }: CaseFile,
  read: CasesRead,
  code: 'case-edit.read-only' | 'case-edit.several-documents' = 'case-edit.read-only',
): CaseDocument {
  const refuse = (): never => {
    throw refusal(code, { file: path, isWorkbook: WORKBOOK.test(path) })
  }
  return { ...read, replace: refuse, makeGolden: refuse, relabel: refuse, remove: refuse, move: refuse }
}

/** A file that cannot be read, and whose name does not say that it holds cases. Its folder may. */
export function perhapsCases(fault: CaseProblem): CaseDocument {
  return /^tests?\//.test(fault.file)
    ? withNoCases({ ...fault, message: sentences(fault.message, phrase('case-file.move-if-data')) })
    : {
        ...withNoCases({
          ...fault,
          message: sentences(fault.message, phrase('case-file.ignore-if-data')),
          isNote: true,
        }),
        mayBeData: true,
      }
}

/** `plugin:skill` and `group/skill` name the skill too. */
export function isNameOf(skillName: string | null, written: string): boolean {
  return written.split(/[:/]/).at(-1) === skillName
}

/** The skill's folder, for a format whose cases span several files. Paths are from its root. */
export interface Folder {
  has(path: string): boolean
  namesIn(path: string): string[]
  read(path: string): string
}
