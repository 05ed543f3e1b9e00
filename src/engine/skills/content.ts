import { basename } from 'node:path'
import type { Problem } from '../../domain/model/problem'
import type { OpenSkill } from '../../domain/model/skill'
import { problemOf } from '../../messages/problem'
import { readCases, type SkillCases } from '../cases'
import { belongingOf, type Belonging } from './belonging'
import { takeSnapshot, type Snapshot } from './revision'
import { readSettings, type SkillSettings } from './settings'
import { readSkillSource, type SkillSource } from './source'

/** What the author wrote: the skill, its cases and its settings. */
export interface SkillContent extends SkillSource {
  readonly settings: SkillSettings
  readonly cases: SkillCases
  readonly belonging: Belonging
}

/** All that a run needs of a skill. No check has a part in it. */
export interface Testable {
  readonly skill: Pick<
    OpenSkill,
    'folder' | 'name' | 'cases' | 'caseProblems' | 'checks' | 'problem' | 'revision' | 'workspace'
  >
  readonly snapshot: Snapshot | null
  readonly subject: SkillContent | null
}

export function readSkillContent(folder: string): SkillContent {
  const source = readSkillSource(folder)
  const settings = readSettings(folder, source.repository)
  const cases = readCases(folder, source.name, source.repository, settings)
  return { ...source, cases, belonging: belongingOf(source, cases), settings }
}

/** With no subject, `unread` says why. Its cases are read all the same. */
export async function testableOf(
  folder: string,
  subject: SkillContent | null,
  unread: Problem | null = null,
): Promise<Testable> {
  const name = subject?.name ?? basename(folder)
  const { cases, problems: caseProblems, checks, workspace } = subject?.cases ?? readCases(folder, name)
  let snapshot: Snapshot | null = null
  let problem = subject ? subject.text.fault : unread
  if (subject && !problem) {
    try {
      snapshot = await takeSnapshot(subject)
    } catch (error) {
      problem = problemOf(error)
    }
  }
  const skill = { folder, name, cases, caseProblems, checks, workspace, problem, revision: snapshot?.revision ?? null }
  return { skill, snapshot, subject }
}

export function readTestable(folder: string): Promise<Testable> {
  try {
    return testableOf(folder, readSkillContent(folder))
  } catch (error) {
    return testableOf(folder, null, problemOf(error))
  }
}
