import type { Expectation } from './expectation'
import { namedAnywhere, type FixtureFile } from './fixture-file'
import { keyOf } from './key'
import { memo } from './memo'
import type { CaseMocks } from './mocks'
import type { Wording } from './phrase'
import type { Rubric } from './rubric'
import type { Workspace } from './workspace'

/** `unspecified` is a boundary case, for which the skill is free to load or not. */
export const EXPECTS = ['trigger', 'no-trigger', 'unspecified'] as const
export type Expect = (typeof EXPECTS)[number]

export type { FixtureFile }

export interface CaseSource {
  readonly file: string
  readonly line: number
}

/** A file or folder that a case puts in the workspace. */
export interface Fixture {
  /** As written. */
  readonly path: string
  /** A folder whose content is the workspace's root. */
  readonly isProject?: true
  readonly files: readonly FixtureFile[]
  /** Why it cannot be used. The case is then not sent. */
  readonly fault?: Wording
}

export interface CaseAnswer {
  /** Words of the question, or its header. With none, the answer fits a question that offers it as an option. */
  readonly question: string
  readonly answer: string
}

export interface SimulatedUser {
  readonly brief: string
  /** With the case's own turns. */
  readonly maxTurns: number
}

export interface Case {
  /** The author's id, or else a hash of the prompt. */
  readonly id: string
  readonly prompt: string
  readonly expect: Expect
  /** Its file gives it no label. */
  readonly isAssumed?: true
  readonly golden: boolean
  readonly title?: string
  /** Never sent. The tester ticks it, as the last item of the checklist. */
  readonly expectedResult?: string
  readonly expectations: readonly Expectation[]
  /** The ids of the named checks that some of those come from. */
  readonly checks?: readonly string[]
  /** Why the case exists, or what made it golden. */
  readonly note?: string
  readonly fixtures?: readonly Fixture[]
  /** Its own. `workspaceFor` adds the skill's. */
  readonly workspace?: Workspace | undefined
  readonly mocks?: CaseMocks | undefined
  /** Another tool's keys, such as `setup`, that ask for something that Skillwalk does not prepare. */
  readonly unprepared?: readonly string[]
  /** In place of the skill's. */
  readonly rubric?: Rubric
  /** What the user says in each turn after the first. */
  readonly followUps?: readonly string[]
  /** For the agent's own question tool. */
  readonly answers?: readonly CaseAnswer[]
  /** A model that plays the user, once the follow-ups are sent. */
  readonly user?: SimulatedUser
  readonly timeout?: number
  readonly tags?: readonly string[]
  /** Null for a prompt that was tried in a walkthrough and is in no case file. */
  readonly source: CaseSource | null
  /** Copies in other files. The case is run once. */
  readonly also?: readonly CaseSource[]
  /** For an entry in a golden file, until it is merged: the id of the case that it makes golden. */
  readonly marks?: string
  /** Where masking has changed it: its `caseKey` from before. */
  readonly key?: string
}

/** The fields that a user can point at, in a file that has other names for them. */
export const POINTED_FIELDS = ['prompt', 'should_trigger', 'expected_result', 'checklist'] as const
export type PointedField = (typeof POINTED_FIELDS)[number]
/** For each, its key or its column. A key within a key has a dot. */
export type Pointed = Readonly<Partial<Record<PointedField, string>>>
/** By path from the skill's root. False for a file that holds no cases. */
export type CaseFileSettings = Readonly<Record<string, Pointed | false>>

export interface OfferedField {
  readonly name: string
  readonly sample: string
}

export interface CaseProblem extends CaseSource {
  /** For a file whose prompts were not found: the fields that the user can choose from. */
  readonly fields?: readonly OfferedField[]
  readonly message: Wording
  /** No case or expectation was lost by it, so it changes no exit code. */
  readonly isNote?: true
}

export function faultsAmong(problems: readonly CaseProblem[]): CaseProblem[] {
  return problems.filter(({ isNote }) => !isNote)
}

/** The formats that cases can be exported to. */
export const CASE_FORMATS = ['evals', 'triggers', 'csv', 'plugin-eval'] as const
export type CaseFormat = (typeof CASE_FORMATS)[number]

/** The tag of a case that a model proposed. */
export const MODEL_DRAFTED = 'model-drafted'

/** Nothing in the case says whether it should trigger, so it is assumed to. */
export function isUnlabelled({ isAssumed, expect }: Case): boolean {
  return isAssumed === true && expect === 'trigger'
}

export const GROUPS = ['trigger', 'no-trigger', 'unspecified', 'golden', 'unlisted'] as const
export type Group = (typeof GROUPS)[number]

export function groupOf({ golden, source, expect }: Case): Group {
  if (!source) return 'unlisted'
  return golden ? 'golden' : expect
}

/** The order of a walkthrough: by group, and as written within one. */
export function inWalkingOrder(cases: readonly Case[]): Case[] {
  return cases.toSorted((a, b) => GROUPS.indexOf(groupOf(a)) - GROUPS.indexOf(groupOf(b)))
}

/** For a key. It is empty for a case that has neither, whose key must stay as it was. */
export function dialogueOf({ answers, user }: Pick<Case, 'answers' | 'user'>): unknown[] {
  const given = answers?.map(({ question, answer }) => JSON.stringify([question, answer])).sort()
  return (answers ?? user) ? [['dialogue', given ?? [], user ? [user.brief, user.maxTurns] : []]] : []
}

/** A hash of what a case asks and expects. Moving or retitling the case does not change it. */
export const caseKey = memo(
  (c: Case): string =>
    c.key ??
    keyOf(
      ...[c.prompt, c.expect, c.expectedResult, c.followUps ?? []],
      c.expectations
        .map(({ kind, value, content, checker = [], turn }) =>
          JSON.stringify([kind, content ?? value, ...checker.map(({ hash }) => hash), ...(turn ? [turn] : [])]),
        )
        .sort(),
      c.fixtures?.flatMap(({ files }) => namedAnywhere(files)) ?? [],
      ...(c.workspace ? [c.workspace.written, c.workspace.sources.map(({ files }) => namedAnywhere(files))] : []),
      ...dialogueOf(c),
      ...(c.mocks?.files.length
        ? [['mocks', c.mocks.files.map(({ name, hash, lfHash }) => [name, lfHash ?? hash])]]
        : []),
    ),
)

export function isSameCase(a: Case, b: Case): boolean {
  return caseKey(a) === caseKey(b)
}

/** A prompt with `/name`, `/plugin:name` or `$name` invokes the skill, so it does not test the description. */
export function namesSkill(prompt: string, skillName: string): boolean {
  const mentions = prompt.matchAll(/(?<![\w/.~$-])[/$](?:[\w-]+:(?=[^\s/]))?([^\s/]+)(\/?)/g)
  return [...mentions].some(
    ([, word = '', slash]) => !slash && word.startsWith(skillName) && !/^(\.?[\w-])/.test(word.slice(skillName.length)),
  )
}

/** Whether the case shows how well the description routes. */
export function testsDescription({ expect, prompt }: Case, skillName: string): boolean {
  return expect !== 'unspecified' && !namesSkill(prompt, skillName)
}
