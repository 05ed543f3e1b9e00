import { isUnlabelled, type CaseProblem } from '../../domain/model/case'
import { phrase } from '../../messages/phrase'
import { readSkillSource } from '../skills/source'
import { usedAmong } from '../skills/uses'
import type { Candidate, CaseDocument } from './format'

/** A root's `examples.json` may read as cases. With no label in it, it is the skill's data if the skill uses it. */
export function isOwnData({ path, standing }: Candidate, { cases, problems }: CaseDocument, folder: string): boolean {
  // Records with no prompt may be anything, such as the template of a skill that writes tests.
  const isDoubtful =
    cases.length === 0
      ? problems.some(({ fields }) => fields)
      : !/test|eval|测试/i.test(path) && cases.every(isUnlabelled)
  if (standing === 'meant' || path.includes('/') || !isDoubtful) return false
  try {
    const { texts } = readSkillSource(folder)
    const own = [...texts.keys()].filter((each) => each !== path && !/^(tests?|evals?|evaluations)\//i.test(each))
    return usedAmong([{ path, folders: [] }], own, texts).has(path)
  } catch {
    // The checks report a skill that cannot be read.
    return false
  }
}

export function dataNote(file: string): CaseProblem {
  const message = phrase('case-file.skill-data')
  return { file, line: 1, message, isNote: true }
}
