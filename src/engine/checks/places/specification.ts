import type { Rule, Subject } from '../rule'
import { description } from '../rules/description'
import { frontMatter } from '../rules/front-matter'
import { name } from '../rules/name'
import { optionalFields } from '../rules/optional-fields'
import { memo } from '../../../domain/model/memo'
import type { Fault } from './fault'

export function errorsOf(rule: Rule, skill: Subject): Fault[] {
  return rule
    .check(skill, {})
    .flatMap(({ severity, ...report }) => (severity === 'error' ? { ...report, toldBy: rule.id } : []))
}

/** Front matter that the Agent Skills specification does not allow. */
export const againstSpecification = memo((skill: Subject): Fault[] =>
  [frontMatter, name, description, optionalFields].flatMap((rule) => errorsOf(rule, skill)),
)
