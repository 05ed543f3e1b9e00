import type { ShownMatrix } from '../domain/contract/routing'
import type { Result } from '../domain/model/expectation'
import { sum } from '../domain/model/statistics'
import { countOf, isMisrouted } from '../domain/results/routing'
import { attemptsOfLeg, type Route } from '../engine/routing/planning'
import type { Router } from '../engine/routing/router'
import { EXIT, EXIT_FOR } from './output'
import { runJson } from './run-json'

/** Over all configurations, the worst first. */
function pairsIn(matrices: readonly ShownMatrix[]): object[] {
  const all = matrices.flatMap(({ pairs }) => pairs)
  return [...Map.groupBy(all, ({ expected, loaded }) => JSON.stringify([expected, loaded])).values()]
    .flatMap((own) => own.slice(0, 1).map(({ expected, loaded }) => ({ expected, loaded, count: countOf(own) })))
    .sort((a, b) => Number(isMisrouted(b)) - Number(isMisrouted(a)) || b.count - a.count)
}

/** The one document of `run --routing --json`. With no router, nothing was sent. */
export function routingJson(
  { survey, legs, sampling, attempts, notes }: Route,
  router: Router | null,
  matrices: readonly ShownMatrix[],
  verdictOf: (folder: string) => Result,
): object {
  const bySkill = Map.groupBy(legs, ({ skill }) => skill)
  const rows = Map.groupBy(
    matrices.flatMap((each) => each.rows),
    ({ name }) => name,
  )
  const members = survey.members.map((skill) => {
    const own = bySkill.get(skill) ?? []
    const ended = own
      .flatMap((leg) => router?.made.get(leg) ?? [])
      .map((each) => ({ sampling: each, stale: new Set<string>() }))
    const unsent = own.flatMap((leg) =>
      router?.made.has(leg)
        ? []
        : leg.cases.flatMap(({ id, prompt, expect }) =>
            leg.agents.map(({ agent, model }) => ({ id, prompt, expect, agent, model })),
          ),
    )
    const verdict = verdictOf(skill.folder)
    const isShort = verdict === 'pass' && (skill.problem !== null || skill.faults.length > 0)
    return {
      ...{ path: skill.folder, name: skill.name, exitCode: isShort ? EXIT.notMeasured : EXIT_FOR[verdict] },
      error: skill.problem ?? own.map((leg) => router?.errors.get(leg)).find(Boolean),
      ...runJson(ended, [], { plan: null }),
      ...(ended.length === 0 && { cases: unsent }),
      planned: sum(own.map((leg) => attemptsOfLeg(leg, sampling))),
      notMeasured: sum(rows.get(skill.name)?.map(({ unmeasuredIds }) => unmeasuredIds.length) ?? []),
      problems: skill.faults,
    }
  })
  const absentees = survey.absentees.map(({ folder: path, name, isCopy, problem: error }) => ({
    ...{ path, name, error },
    exitCode: isCopy ? EXIT.passed : EXIT.notMeasured,
  }))
  return { skills: [...members, ...absentees], routing: pairsIn(matrices), planned: attempts, notes }
}
