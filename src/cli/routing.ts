import { realpathSync } from 'node:fs'
import type { ShownMatrix } from '../domain/contract/routing'
import { worstOf } from '../domain/judge/judgement'
import type { Result } from '../domain/model/expectation'
import type { Digest } from '../domain/results/digest'
import { isMisrouted, matrixOf } from '../domain/results/routing'
import { sweepWorkspaces } from '../engine/attempts/workspace'
import { dataFolder } from '../engine/paths'
import { userEnvironment } from '../engine/process/environment'
import { matricesOf, routingDigests } from '../engine/routing/matrices'
import { faultsOfLibrary, routeOf, type Leg, type Route } from '../engine/routing/planning'
import { Router } from '../engine/routing/router'
import { surveyOf } from '../engine/routing/survey'
import type { Db } from '../engine/store/database'
import { closeDatabase } from '../engine/store/owners'
import { columnLabel } from '../messages/column'
import { problem, sentences } from '../messages/phrase'
import { routingPlanLabel } from '../messages/routing'
import { say, words } from '../messages/say'
import { openStore } from './opening'
import { EXIT, EXIT_FOR, print, printJson, tell, type Exit } from './output'
import { routingJson } from './routing-json'
import { digestsOf, keyOfTarget, lacking, legsFor, type Digests } from './routing-legs'
import { printMatrix, problemLine, routingReporter } from './routing-output'
import { samplingIn } from './run-choices'
import { offerSelfTests } from './run-offer'
import type { RunOptions } from './run-options'
import { cancelledBySignals } from './signals'

function announce(route: Route): string {
  const agents = [...new Set(route.legs.flatMap((leg) => leg.agents.map((column) => columnLabel(column, leg.agents))))]
  return words(sentences(routingPlanLabel(route), agents.length > 0 && say('routing.on-agents', { agents })))
}

async function send(db: Db, route: Route, allowsNetwork: boolean | undefined): Promise<Router> {
  await sweepWorkspaces()
  const report = routingReporter()
  const context = { db, allowsNetwork, env: userEnvironment(true), dataFolder: realpathSync.native(dataFolder()) }
  const router: Router = new Router(
    route,
    { ...context, onChange: (sampling) => report(router.state.progress, sampling) },
    process.env.SKILLWALK_LABEL || null,
  )
  await cancelledBySignals(
    () => router.cancel(),
    () => router.finished,
  )
  return router
}

function madeBy(router: Router | null): Digests {
  const byFolder = Map.groupBy(router?.made ?? [], ([leg]) => leg.skill.folder)
  return new Map(
    [...byFolder].map(([folder, own]): [string, Digest[]] => [folder, own.flatMap(([, each]) => each.samples)]),
  )
}

/** It reads the library again, which may have been edited while the agents worked. */
async function matricesFor(db: Db, { survey }: Route, legs: readonly Leg[], digests: Digests): Promise<ShownMatrix[]> {
  const byFolder = Map.groupBy(legs, ({ skill }) => skill.folder)
  const own = [...byFolder].map(([folder, each]): [string, Digest[]] => [
    folder,
    each.flatMap((leg) => leg.agents.flatMap((agent) => digestsOf(leg, agent, survey, digests))),
  ])
  return matricesOf(db, await surveyOf(survey.root), new Map(own), ({ folder }, { key }) =>
    (byFolder.get(folder) ?? []).flatMap((leg) =>
      leg.agents.some((agent) => keyOfTarget(leg, agent) === key) ? leg.cases : [],
    ),
  )
}

function printNextStep({ survey }: Route, matrices: readonly ShownMatrix[]): void {
  for (const { pairs, target, verdict } of matrices) {
    const worst = verdict === 'fail' && pairs.find((pair) => isMisrouted(pair) && !pair.isNameOnly)
    const skill = worst && survey.members.find(({ name }) => name === worst.expected)?.folder
    if (!skill) continue
    const quoted = (path: string): string => (/\s/.test(path) ? `"${path}"` : path)
    const flags = [
      ...['--agent', target.agent],
      ...(target.model ? ['--model', `"${target.model}"`] : []),
      ...(target.sendsDescriptions ? ['--send-descriptions'] : []),
    ].join(' ')
    return print(say('routing.next', { skill: quoted(skill), library: quoted(survey.root), flags }))
  }
}

/** `run --routing`. It is judged by its own attempts, or with `--needed` by all that are current. */
export async function route(given: string, options: RunOptions): Promise<Exit> {
  const asked = await legsFor(await surveyOf(given), options)
  if (!asked) {
    if (options.json) await printJson(() => ({ skills: [], routing: [] }))
    return EXIT.passed
  }
  const { survey, legs } = asked
  let db = options.needed ? openStore() : undefined
  try {
    const earlier = db && (await routingDigests(db, survey))
    const planned = routeOf(survey, earlier ? lacking(legs, survey, earlier) : legs, samplingIn(options))
    // A shard, or the skills that changed, may have none.
    const hasCases = survey.members.some(({ cases }) => cases.length > 0)
    for (const note of [...planned.notes, ...(hasCases ? [] : [problem('routing.no-cases')])]) tell(problemLine(note))
    const unread: Result = !hasCases || faultsOfLibrary(survey).length > 0 ? 'not-measured' : 'pass'
    if (options.dryRun) {
      if (options.json) await printJson(() => routingJson(planned, null, [], () => 'pass'))
      else print(words(sentences(announce(planned), say('cli.run.nothing-sent'))))
      return EXIT_FOR[unread]
    }

    db ??= openStore()
    if (planned.attempts > 0) tell(announce(planned))
    else if (earlier && legs.length > 0 && planned.legs.length === 0) tell(say('routing.nothing-needed'))
    const router = planned.attempts > 0 ? await send(db, planned, options.allowNetwork) : null
    const digests = earlier ? await routingDigests(db, survey) : madeBy(router)
    const matrices = await matricesFor(db, planned, legs, digests)
    const stale: Result = matrices.some(({ changed }) => changed.length > 0) ? 'not-measured' : 'pass'
    const verdictsOf = (leg: Leg): Result[] =>
      leg.agents.map((agent) => {
        const own = { name: leg.skill.name, cases: leg.cases, digests: digestsOf(leg, agent, survey, digests) }
        return leg.cases.length > 0 ? worstOf([matrixOf([own], new Set()).verdict, stale]) : 'pass'
      })
    const bySkill = Map.groupBy(legs, ({ skill }) => skill.folder)
    const verdictOf = (folder: string): Result => worstOf((bySkill.get(folder) ?? []).flatMap(verdictsOf))
    const verdict = worstOf([unread, ...[...bySkill.keys()].map(verdictOf)])
    if (options.json) await printJson(() => routingJson(planned, router, matrices, verdictOf))
    else {
      matrices.forEach(printMatrix)
      for (const why of router?.state.problems ?? []) print(`\n${problemLine(why)}`)
      print(`\n${say(`routing.verdict.${verdict}`)}`)
      printNextStep(planned, matrices)
    }
    offerSelfTests(db, [...(router?.made.values() ?? [])])
    return EXIT_FOR[verdict]
  } finally {
    if (db) closeDatabase(db)
  }
}
