import { loadingsOf } from '../../domain/loading'
import { problemOf, type Problem } from '../../domain/problem'
import type { OpenSkill } from '../../domain/skill'
import { readCases } from '../cases'
import { checkFolder, type CheckContext } from '../checks'
import type { Subject } from '../checks/rule'
import { textField } from './front-matter'
import { takeSnapshot, type Snapshot } from './revision'
import { loadedSkill } from './traits'

export interface Inspection {
  readonly skill: Omit<OpenSkill, 'trusted' | 'undoable'>
  readonly snapshot: Snapshot | null
  readonly subject: Subject | null
}

/** Everything that the app shows of a skill, and the snapshot that a walkthrough would test. */
export async function inspectSkill(folder: string, context: CheckContext): Promise<Inspection> {
  const { name, findings, subject } = await checkFolder(folder, context)
  const { cases, problems: caseProblems, files, checks } = subject?.cases ?? readCases(folder, name)
  let snapshot: Snapshot | null = null
  let problem: Problem | null = subject ? subject.text.fault : (findings[0] ?? null)
  if (subject && !problem) {
    try {
      snapshot = await takeSnapshot(subject, subject.files, files)
    } catch (error) {
      problem = problemOf(error)
    }
  }
  const skill = {
    ...{ folder, name, findings, cases, caseProblems, checks, problem },
    description: subject && textField(subject.text, 'description'),
    loadings: subject ? loadingsOf(loadedSkill(subject)) : [],
    scripts: subject?.scripts.map(({ path }) => path) ?? [],
    rubric: subject?.settings.rubric ?? [],
    revision: snapshot?.revision ?? null,
  }
  return { skill, snapshot, subject }
}
