import type { Case } from '../../domain/model/case'
import { keyOf } from '../../domain/model/key'
import { LIMITS } from '../../domain/model/limits'
import { oneLine } from '../../domain/model/words'
import type { Probe } from '../../domain/results/improvement'
import { triggerOnly } from '../../domain/results/routing'
import { termsOf } from '../checks/collection'
import { triggerCases } from '../release/description'
import type { Testable } from '../skills/content'

/** A skill that is installed beside the one whose description is tried. */
export interface Rival {
  readonly name: string
  readonly description: string
  /** From `routedCases`. */
  readonly cases: readonly Case[]
}

const GUARDS_OF_ONE_RIVAL = 4

const textOf = ({ prompt }: Case): string => oneLine(prompt).toLowerCase()

/** Its input files and the like belong to its own folder, so only a prompt that stands alone will do. */
function guardOf({ name }: Rival, { prompt }: Case): Probe {
  const id = `guard-${keyOf(name, prompt)}`
  return { owner: name, case: { id, prompt, expect: 'no-trigger', golden: false, expectations: [], source: null } }
}

/**
 * The skill's own cases, and as guards the neighbours' should-trigger cases that have most words in common with it.
 * No prompt is there twice, or a held-out one could be seen through its twin.
 */
export function probesOf({ skill }: Testable, description: string, rivals: readonly Rival[]): Probe[] {
  const seen = new Set<string>()
  const isNew = (each: Case): boolean => !seen.has(textOf(each)) && Boolean(seen.add(textOf(each)))
  const own = triggerCases(skill).filter(isNew)
  const wanted = own.filter(({ expect }) => expect === 'trigger').map(({ prompt }) => prompt)
  const terms = termsOf([description, ...wanted].join(' '))
  const closest = <Each extends { readonly shared: number }>(all: readonly Each[], count: number): Each[] =>
    all.toSorted((a, b) => b.shared - a.shared).slice(0, count)
  const guards = rivals.flatMap((rival) =>
    closest(
      rival.cases
        .filter((each) => !each.fixtures?.length && !each.workspace && isNew(each))
        .map((each) => ({
          probe: guardOf(rival, each),
          shared: [...termsOf(each.prompt)].filter((term) => terms.has(term)).length,
        })),
      GUARDS_OF_ONE_RIVAL,
    ),
  )
  return [
    ...own.map((each) => ({ case: triggerOnly(each), owner: null })),
    ...closest(guards, LIMITS.guardCases).map(({ probe }) => probe),
  ]
}
