import { basename } from 'node:path'
import { problemOf, Refusal, type Problem } from '../../domain/problem'
import type { Finding, OpenSkill } from '../../domain/skill'
import { readCases } from '../cases'
import { checkSkill } from '../checks'
import { SKILL_FILE } from './discovery'
import { textField } from './front-matter'
import { takeSnapshot, type Snapshot } from './revision'
import { readSkillSource, type SkillSource } from './source'

export interface Checked {
  readonly name: string
  readonly findings: readonly Finding[]
  /** Null when the skill cannot be read at all. The one finding then says why. */
  readonly source: SkillSource | null
}

export interface Inspection {
  readonly skill: Omit<OpenSkill, 'trusted'>
  readonly snapshot: Snapshot | null
}

export async function checkFolder(folder: string): Promise<Checked> {
  try {
    const source = await readSkillSource(folder)
    return { name: source.name, findings: checkSkill(source), source }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    const place = { rule: 'readable', severity: 'error', file: SKILL_FILE, line: 1, excerpt: '' } as const
    return { name: basename(folder), findings: [{ ...place, ...problemOf(error) }], source: null }
  }
}

/** Everything that the app shows of a skill, and the snapshot that a walkthrough would test. */
export async function inspectSkill(folder: string): Promise<Inspection> {
  const { name, findings, source } = await checkFolder(folder)
  const { cases, problems: caseProblems, files } = await readCases(folder, name)
  let snapshot: Snapshot | null = null
  let problem: Problem | null = source ? source.text.fault : (findings[0] ?? null)
  if (source && !problem) {
    try {
      snapshot = await takeSnapshot(source, source.files, files)
    } catch (error) {
      problem = problemOf(error)
    }
  }
  const description = source && textField(source.text, 'description')
  const revision = snapshot?.revision ?? null
  return { skill: { folder, name, description, findings, cases, caseProblems, revision, problem }, snapshot }
}
