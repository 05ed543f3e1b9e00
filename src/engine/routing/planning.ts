import type { RoutingPlan } from '../../domain/contract/routing'
import type { Case } from '../../domain/model/case'
import { LIMITS } from '../../domain/model/limits'
import type { Loading } from '../../domain/model/loading'
import type { AgentChoice, Choices, SamplingChoice } from '../../domain/model/plan'
import type { Problem } from '../../domain/model/problem'
import { sum } from '../../domain/model/statistics'
import { agentName } from '../../messages/agent'
import { problem } from '../../messages/phrase'
import { refusal } from '../../messages/problem'
import { someNames } from '../../messages/routing'
import { noticesOnce, pluginNotices } from '../../messages/run-notices'
import { fittingOf, type Asked } from '../agents/budgets'
import { checkAgents } from '../attempts/planning'
import type { Entrant, Survey } from './survey'

/** One skill's part of a routing run, which is one sampling. */
export interface Leg extends Choices {
  readonly skill: Entrant
  readonly cases: readonly Case[]
}

export interface Route extends RoutingPlan {
  readonly survey: Survey
  readonly legs: readonly Leg[]
  readonly sampling: SamplingChoice
}

function loadingOf({ loadings }: Pick<Entrant, 'loadings'>, agent: AgentChoice['agent']): Loading | undefined {
  return loadings.find((each) => each.agent === agent)
}

/** No prompt could load it there, so its cases would be spent for nothing. */
export function isHidden(skill: Entrant, agent: AgentChoice['agent']): boolean {
  return loadingOf(skill, agent)?.result === 'dropped'
}

export function attemptsOfLeg({ cases, agents, skill }: Leg, { samples }: SamplingChoice): number {
  const sent = agents.filter(({ agent }) => !isHidden(skill, agent))
  return skill.problem ? 0 : cases.length * sent.length * samples
}

/** What one agent would leave out of its list of these skills. */
export function listingNotes(members: readonly Entrant[], asked: Asked): Problem[] {
  const agent = agentName(asked.agent)
  const listable = members.flatMap((skill) => {
    const preview = loadingOf(skill, asked.agent)?.preview
    return preview ? [{ ...skill, preview }] : []
  })
  const fitting = fittingOf(listable, asked)
  const { nameOnly, dropped, omitsDescriptions } = fitting
  // An agent may cut a long description however few the skills are.
  const long = listable.flatMap(({ name, ...skill }) => {
    const { result, cutAt } = loadingOf(skill, asked.agent) ?? {}
    return result === 'cut' && cutAt && !nameOnly.includes(name) && !dropped.includes(name) ? { name, cutAt } : []
  })
  const { cut, cutAt } =
    fitting.cut.length > 0 ? fitting : { cut: long.map(({ name }) => name), cutAt: long[0]?.cutAt ?? 0 }
  const about = (names: readonly string[]): Parameters<typeof problem>[1] => ({
    ...{ agent, cutAt, count: names.length, of: members.length, names: someNames(names) },
  })
  const refused = members.flatMap((skill) => {
    const { result, reason = '' } = loadingOf(skill, asked.agent) ?? {}
    const values = { agent, reason, name: skill.name, hasCases: skill.cases.length > 0 }
    if (result === 'needs-approval') return [problem('routing.needs-approval', values)]
    return result === 'dropped' ? [problem('routing.not-offered', values)] : []
  })
  return [
    omitsDescriptions && problem('routing.no-descriptions', { agent }),
    !omitsDescriptions && nameOnly.length > 0 && problem('routing.name-only', about(nameOnly)),
    cut.length > 0 && problem('routing.cut', about(cut)),
    dropped.length > 0 && problem('routing.unlisted', about(dropped)),
    ...refused,
  ].flatMap((each) => each || [])
}

/** Why some should-trigger case of the library may have been missed. Any of these leaves routing short of a pass. */
export function faultsOfLibrary({ members, absentees }: Survey): Problem[] {
  return [
    ...absentees.flatMap((each) => (each.isCopy ? [] : each.problem)),
    ...members.flatMap(({ name, path, problem: fault, faults: [first], faults: { length: count } }) => [
      ...(fault ? [{ ...problem('routing.untestable', { name, cause: fault.message }), remedy: fault.remedy }] : []),
      ...(first
        ? [problem('routing.unread-cases', { name, count, place: `${path}/${first.file}:${first.line}` })]
        : []),
    ]),
  ]
}

function libraryNotes(survey: Survey): Problem[] {
  const idle = survey.members.filter((each) => each.cases.length === 0 && !each.problem).map(({ name }) => name)
  return [
    ...survey.absentees.flatMap((each) => (each.isCopy ? each.problem : [])),
    ...faultsOfLibrary(survey),
    ...(idle.length > 0 ? [problem('routing.no-own-cases', { count: idle.length, names: someNames(idle) })] : []),
  ]
}

/** Refuses what could not be run, before anything is stored or spent. The library takes the place of any neighbours. */
export function routeOf(survey: Survey, wanted: readonly Leg[], choice: SamplingChoice): Route {
  const sampling = { ...choice, baseline: false, explicit: false, wholeTurns: false, routing: true } as const
  const legs = wanted
    .filter(({ cases }) => cases.length > 0)
    .map((leg) => ({ ...leg, setup: { ...leg.setup, neighbours: [] } }))
  for (const { agents } of legs) checkAgents({ agents, sampling })
  const attempts = Math.min(sum(legs.map((leg) => attemptsOfLeg(leg, sampling))), choice.maxAttempts ?? Infinity)
  if (attempts > LIMITS.attemptsOfOneRun)
    throw refusal('planning.too-many-attempts', { count: attempts, limit: LIMITS.attemptsOfOneRun })
  const asked = wanted.flatMap(({ agents, setup: { sendsDescriptions } }) =>
    agents.map(({ agent, model }) => ({ agent, model, sendsDescriptions })),
  )
  const noticed = legs.flatMap(({ skill, agents, setup }) =>
    agents.flatMap(({ agent }) =>
      pluginNotices(skill.workspace, agent, setup).map((each) => ({ ...each, row: skill })),
    ),
  )
  const notes = [
    ...noticesOnce(noticed, ({ name }) => name),
    ...[...new Map(asked.map((each) => [JSON.stringify(each), each])).values()].flatMap((each) =>
      listingNotes(survey.members, each),
    ),
    ...libraryNotes(survey),
  ]
  return {
    ...{ survey, legs, sampling, attempts, skills: survey.members.length },
    cases: new Set(legs.flatMap(({ cases }) => cases)).size,
    // Two models of one agent give the same notes.
    notes: [...new Map(notes.map((each) => [JSON.stringify(each), each])).values()],
  }
}
