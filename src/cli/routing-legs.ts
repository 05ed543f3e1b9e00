import type { AgentChoice } from '../domain/model/plan'
import { caseKey, type Case } from '../domain/model/case'
import { withGolden } from '../domain/model/case-filter'
import { memo } from '../domain/model/memo'
import { targetOf } from '../domain/model/target'
import type { Digest } from '../domain/results/digest'
import { libraryPin, routingTally, withoutLibrary } from '../domain/results/routing'
import { declaredTargets, pinsOf } from '../engine/attempts/pins'
import { userEnvironment } from '../engine/process/environment'
import { hasNewDescription } from '../engine/routing/changes'
import type { Leg } from '../engine/routing/planning'
import type { Entrant, Survey } from '../engine/routing/survey'
import { problemOf, refusal } from '../messages/problem'
import { say } from '../messages/say'
import { keepChanged } from './library/selection'
import { tell } from './output'
import { chosenIn, matchedCases, shardOf } from './run-choices'
import type { RunOptions } from './run-options'

/** By folder: a skill's routing attempts. */
export type Digests = ReadonlyMap<string, readonly Digest[]>

/** A new description can take any skill's prompts. Any other edit bears only on that skill's own cases. */
async function changedAmong(survey: Survey, ref: string): Promise<readonly Entrant[]> {
  const { root, members, absentees } = survey
  const folders = await keepChanged({ root, folders: [...members, ...absentees].map(({ folder }) => folder) }, ref)
  const isAll = await hasNewDescription(survey, folders, ref, await userEnvironment(true))
  if (isAll) tell(say('routing.all-changed'))
  return isAll ? members : members.filter(({ folder }) => folders.includes(folder))
}

function legsOf(skill: Entrant, cases: readonly Case[], options: RunOptions): Leg[] {
  // The library takes the place of their neighbours, which may leave two of them the same.
  const written = skill.settings?.targets?.map((each) => ({ ...each, with: [] }))
  const declared = options.agent ? [] : declaredTargets(skill.folder, written)
  const [fault] = skill.settings?.problems ?? []
  if (fault && !options.agent && declared.length === 0)
    throw refusal('cli.run.unreadable-targets', {
      file: `${skill.path}/${fault.file}`,
      line: fault.line,
      message: fault.message,
    })
  return chosenIn(options, declared).map(({ agents, setup }) => ({ skill, cases, agents, setup }))
}

/** What the options ask for, and the survey with each skill whose configurations cannot be used. Null when `--changed` finds nothing. */
export async function legsFor(survey: Survey, options: RunOptions): Promise<{ survey: Survey; legs: Leg[] } | null> {
  const members = options.changed === undefined ? survey.members : await changedAmong(survey, options.changed)
  if (members.length === 0 && options.changed !== undefined) return null
  const all = members.flatMap(({ cases }) => cases)
  const wanted = new Set(shardOf(withGolden(all, matchedCases(all, options)), options))
  const errors = new Map<Entrant, unknown>()
  const legs = members.flatMap((skill) => {
    const cases = skill.cases.filter((each) => wanted.has(each))
    try {
      return cases.length > 0 ? legsOf(skill, cases, options) : []
    } catch (error) {
      errors.set(skill, error)
      return []
    }
  })
  // What stops them all is a fault of the command.
  if (errors.size > 0 && legs.length === 0) throw [...errors.values()][0]
  const marked = survey.members.map((each) =>
    errors.has(each) ? { ...each, problem: problemOf(errors.get(each)) } : each,
  )
  return { survey: { ...survey, members: marked }, legs }
}

const pinsOfLeg = memo(({ skill, setup }: Leg) => pinsOf(skill.folder, setup))

export function keyOfTarget(leg: Leg, agent: AgentChoice): string {
  return targetOf({ agent, setup: leg.setup }, pinsOfLeg(leg)).key
}

/** Those that were made on this agent and its settings, with the library's descriptions as they are. */
export function digestsOf(leg: Leg, agent: AgentChoice, { key }: Survey, digests: Digests): Digest[] {
  const target = keyOfTarget(leg, agent)
  const own = digests.get(leg.skill.folder) ?? []
  return own.filter((each) => libraryPin(each)?.hash === key && withoutLibrary(each.target).key === target)
}

/** A failure is a result too: sampling until a case passes would prove nothing. */
export function lacking(legs: readonly Leg[], survey: Survey, digests: Digests): Leg[] {
  return legs.flatMap((leg) =>
    leg.agents.map((agent) => {
      const byKey = Map.groupBy(digestsOf(leg, agent, survey, digests), (each) => each.caseKey)
      const isOpen = (each: Case): boolean => routingTally(byKey.get(caseKey(each)) ?? []).verdict === 'not-measured'
      return { ...leg, agents: [agent], cases: leg.cases.filter(isOpen) }
    }),
  )
}
