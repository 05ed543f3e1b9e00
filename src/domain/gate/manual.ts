import { groupBy } from '../model/group'
import type { ManualResult } from '../model/scripts'
import { isSameContent } from '../model/skill'
import type { GateFacts, Objection } from './blocker'
import { COVERS } from './sign-off'

/** A test that a suite leaves to a person, and where it stands. */
export interface ManualItem {
  readonly suite: string
  readonly name: string
  readonly steps: string
  /** `stale`: it has results only from another version, or from before its steps were edited. */
  readonly state: 'pass' | 'fail' | 'stale' | 'never-run'
  /** Each tester's latest, on this version. If there is none, the same from the version that was last tested. */
  readonly results: readonly ManualResult[]
}

type Test = Pick<ManualItem, 'suite' | 'name' | 'steps'>

const idOf = ({ suite, name }: Test): string => JSON.stringify([suite, name])

/** Until the suite has run, its tests are known only by their results, and a failure among them must still block. */
function testsIn({ scripts, manualResults }: GateFacts): Test[] {
  if (!scripts) return [...new Map(manualResults.map((each) => [idOf(each), each])).values()]
  return scripts.results.flatMap(({ suite, name, status, output }) =>
    status === 'manual' ? { suite, name, steps: typeof output === 'string' ? output : '' } : [],
  )
}

/** As with reviews, one tester's Fail outweighs another's Pass. */
export function manualItems(facts: GateFacts): ManualItem[] {
  const { revision } = facts.skill
  const byTest = groupBy(facts.manualResults, idOf)
  return testsIn(facts).map(({ suite, name, steps }): ManualItem => {
    const test = { suite, name, steps }
    const own = byTest.get(idOf(test)) ?? []
    const current = own.filter((each) => each.steps === steps && revision && isSameContent(each.revision, revision))
    const last = current.at(-1) ?? own.at(-1)
    if (!last) return { ...test, state: 'never-run', results: [] }
    const alike = own.filter((each) => each.steps === last.steps && isSameContent(each.revision, last.revision))
    const results = [...new Map(alike.map((each) => [each.testerId, each])).values()]
    if (current.length === 0) return { ...test, state: 'stale', results }
    return { ...test, state: results.some(({ verdict }) => verdict === 'fail') ? 'fail' : 'pass', results }
  })
}

/** A test that nobody has done does not block. One that failed does until it is done again, since an edit need not be a fix. */
export function manualObjections(facts: GateFacts): Objection[] {
  return manualItems(facts).flatMap(({ name, state, results }) => {
    const failures = results.filter(({ verdict }) => verdict === 'fail')
    if (failures.length === 0) return []
    const [kind, code] =
      state === 'stale' ? (['stale', 'manual-stale'] as const) : (['failed', 'manual-failed'] as const)
    const cause = { code, name, testers: failures.map(({ tester }) => tester) }
    return { kind, source: 'scripts', cause, covers: failures.map(({ id }) => COVERS.other('manual', id)) }
  })
}
