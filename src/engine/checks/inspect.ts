import type { OpenSkill } from '../../domain/model/skill'
import { loadingsOf } from '../agents/loading'
import { declaredTargets } from '../attempts/pins'
import { listLeftOut } from '../skills/belonging'
import { testableOf, type Testable } from '../skills/content'
import { textField } from '../skills/front-matter'
import { checkFolder, type CheckContext } from '.'
import { admissionsOf } from './places'
import type { Subject } from './rule'

export interface Inspection extends Testable {
  readonly skill: Omit<OpenSkill, 'trusted' | 'undoable'>
  readonly subject: Subject | null
}

/** Everything that the app shows of a skill, and the snapshot that a walkthrough would test. */
export async function inspectSkill(folder: string, context: CheckContext): Promise<Inspection> {
  const { findings, subject } = await checkFolder(folder, context)
  const { skill: tested, snapshot } = await testableOf(folder, subject, findings[0])
  const skill = {
    ...{ ...tested, findings },
    description: subject && textField(subject.text, 'description'),
    loadings: subject ? loadingsOf(subject) : [],
    places: subject ? admissionsOf(subject) : [],
    scripts: subject?.scripts.map(({ path }) => path) ?? [],
    leftOut: subject ? listLeftOut(subject.belonging) : [],
    targets: declaredTargets(folder, subject?.settings.targets),
    rubric: subject?.settings.rubric ?? [],
  }
  return { skill, snapshot, subject }
}
