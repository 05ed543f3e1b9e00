// Whether a case should trigger, from its keys, its assertions and what surrounds it.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { stepsOf } from '../../domain/judge/expectations/steps'
import type { Expect } from '../../domain/model/case'
import type { Expectation } from '../../domain/model/expectation'
import { closest } from '../../domain/model/words'
import { phrase } from '../../messages/phrase'
import type { Clause, Written } from './assertions'
import { withDemands } from './demands'
import { isNameOf, type CaseFile } from './format'
import { Keyed } from './keyed'
import { booleanOf } from './keys'
import { Reports } from './reports'
import type { Node } from './tree'

export interface Surroundings {
  readonly file: CaseFile
  readonly reports: Reports
  /** What the file calls the skill, which may be an old name. */
  readonly declaredName?: string
  /** What the list or heading that holds the case says. */
  readonly expect?: Expect | null
  readonly golden?: boolean
  /** Maps whose label and expectations also apply to the case: its file's defaults, and its groups. */
  readonly inherited?: readonly Node[]
  /** Its key, in a map of cases. */
  readonly id?: string | undefined
  /** An item that is only text is a prompt, though no list labels it. */
  readonly takesText?: boolean
}

/** What a key such as `expected_skill` says: whether this skill should load, and which other one. */
function ownerIn(keyed: Keyed, { file, declaredName }: Surroundings): { answer?: boolean; other?: string | undefined } {
  const found = keyed.best('skill_triggered')
  if (!found) return {}
  const names = found.node.kind === 'leaf' && found.node.text === null ? [] : keyed.itemsOf(found)
  const [first = 'none'] = names
  if (/^(none|null|neither)$/i.test(first)) return { answer: false }
  const own = [file.skillName, declaredName ?? null]
  if (names.some((name) => own.some((each) => isNameOf(each, name)))) return { answer: true }
  const answer = booleanOf(first)
  if (typeof answer === 'boolean') return { answer }
  return own.some(Boolean) ? { answer: false, other: first } : {}
}

export const expectOf = (value: boolean | null | undefined): Expect | null =>
  value === undefined ? null : value === null ? 'unspecified' : value ? 'trigger' : 'no-trigger'

/** Null where it has no label. One whose labels cannot be trusted is a problem, and neither passes nor fails on them. */
export function triggeringIn(keyed: Keyed, around: Surroundings): { expect: Expect | null; others: Expectation[] } {
  const { file, reports } = around
  const stated = keyed.labels(file.skillName)
  const { answer, other } = ownerIn(keyed, around)
  const { key = '', line = keyed.best('should_trigger')?.line ?? 1 } = keyed.best('skill_triggered') ?? {}
  // Other tools' files do have `should_trigger: false` beside the skill's own name.
  const answers = new Set(
    key === 'skill_triggered' && answer !== undefined && !stated.includes(null) ? [...stated, answer] : stated,
  )
  if (answers.size > 1) {
    reports.fault(line, phrase('case-file.labels-disagree'))
    return { expect: 'unspecified', others: [] }
  }
  const said = expectOf(stated[0]) ?? around.expect
  const expect = said ?? expectOf(answer)
  if (other && !said && key !== 'skill_triggered' && !existsSync(join(file.folder, '..', other))) {
    // A skill that is renamed leaves its old name behind in its cases.
    if (
      file.skillName &&
      (file.skillName.includes(other) || other.includes(file.skillName) || closest(other, [file.skillName]))
    ) {
      reports.fault(line, phrase('case-file.old-skill-name', { key, other }))
      return { expect: 'unspecified', others: [] }
    }
    reports.note(line, phrase('case-file.other-skill', { key, other }))
  }
  return { expect, others: other && expect === 'no-trigger' ? [{ kind: 'skill_triggered', value: other }] : [] }
}

/** A case's label and expectations, with what its assertions ask. A label of its own counts before theirs. */
export function withAsked(
  label: Expect | null,
  own: readonly Written[],
  demands: readonly Clause[],
  around: Surroundings,
): { expect: Expect | null; expectations: Written[] } {
  const isOurs = (skill: string | null): boolean =>
    skill === null || [around.file.skillName, around.declaredName ?? null].some((name) => isNameOf(name, skill))
  const skills = demands.flatMap((each) => ('skill' in each ? [each] : []))
  const others = skills.flatMap(({ skill, isWanted }) => (skill === null || isOurs(skill) ? [] : { skill, isWanted }))
  const expect = label ?? expectOf(skills.find(({ skill }) => isOurs(skill))?.isWanted)
  const canName =
    around.file.skillName !== null &&
    (expect ?? 'no-trigger') === 'no-trigger' &&
    !own.some(({ kind }) => kind === 'skill_triggered')
  const ordered = demands.flatMap((each) => ('kind' in each && each.kind === 'skill_order' ? stepsOf(each.value) : []))
  const instead = canName ? others.find(({ isWanted }) => isWanted) : undefined
  // Not translated: this becomes an expectation’s value, which identifies the case. A change of language must not make results out of date.
  const ofOthers = others
    .filter((each) => each === instead || !ordered.includes(each.skill))
    .map((each): Written =>
      each === instead
        ? { kind: 'skill_triggered', value: each.skill }
        : { kind: 'checklist', value: `${each.isWanted ? 'Also uses' : 'Stays away from'} the skill ${each.skill}` },
    )
  return {
    expect,
    expectations: withDemands(own, [...ofOthers, ...demands.flatMap((each) => ('kind' in each ? [each] : []))]),
  }
}
