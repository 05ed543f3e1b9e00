import type { Needs } from '../domain/gate/needed'
import { faultsAmong, type Case, type CaseProblem } from '../domain/model/case'
import { withGolden } from '../domain/model/case-filter'
import { isNamedBy } from '../domain/model/column'
import type { AgentChoice, Plan, SamplingChoice } from '../domain/model/plan'
import { plannedStopping } from '../engine/sampling/stopping'
import { refusal } from '../messages/problem'
import type { Problem } from '../domain/model/problem'
import { traitsOf } from '../domain/model/run-notices'
import { targetOf, targetsOf, type Target } from '../domain/model/target'
import type { Slot } from '../domain/results/digest'
import { agentsOf, openSlots, toSettleIn, userCallsIn, withinCap, type Sampling } from '../domain/results/sampling'
import { staleCases } from '../domain/results/staleness'
import type { RunContext } from '../engine/attempts/context'
import { declaredTargets, pinsOf, readPinned } from '../engine/attempts/pins'
import { checkChosen, snapshotOf, type Chosen } from '../engine/attempts/planning'
import { dataFolder } from '../engine/paths'
import { storeSampling, type Samplings } from '../engine/sampling/samplings'
import { readTestable, type Testable } from '../engine/skills/content'
import { findSkill } from '../engine/skills/discovery'
import { identify } from '../engine/skills/identity'
import type { Db } from '../engine/store/database'
import { listRuns, loadSampling } from '../engine/store/runs'
import { targetLabel } from '../messages/cell'
import { sentences } from '../messages/phrase'
import { runNotices, unanswerableIn } from '../messages/run-notices'
import { say, words } from '../messages/say'
import { tell } from './output'
import { chosenIn, matchedCases, shardOf } from './run-choices'
import { runNamed } from './run-named'
import type { RunOptions } from './run-options'

/** One sampling that is about to be started or continued. */
export interface Job {
  /** Its state before that. A new one is not stored yet, and has an empty id. */
  readonly sampling: Sampling
  readonly slots: readonly Slot[]
  /** What could not be read, and so is not tested. */
  readonly problems: readonly CaseProblem[]
  /** Null when there is nothing to store. It is given what earlier jobs have left of the caps. */
  readonly begin: ((samplings: Samplings, caps: Caps) => Promise<void>) | null
  /** For a run of many skills, which makes the attempts itself. Resolves to the sampling's id. */
  readonly store: ((context: Pick<RunContext, 'db' | 'env'>) => Promise<string>) | null
}

/** The part of a skill's cases that a command is about. */
interface Portion {
  readonly cases: readonly Case[]
  /** With `--needed`. */
  readonly needs: Needs | undefined
}

export type Caps = Pick<SamplingChoice, 'maxAttempts' | 'maxCost'>

/** The attempts that fit in `--max-attempts`, and the most model calls that their simulated users make. */
export function callsIn(jobs: readonly Job[]): ReturnType<typeof withinCap> {
  const calls = jobs.flatMap(({ sampling, slots }) => slots.map(userCallsIn(sampling.cases)))
  return withinCap(calls, jobs[0]?.sampling.plan.sampling.maxAttempts ?? null)
}

/** Those that it has attempts to make on. */
export function targetsDue({ sampling, slots }: Job): Target[] {
  return targetsOf(sampling.plan).filter((each) => slots.some(({ target }) => isNamedBy(each, target)))
}

/** Whether some of their attempts may turn out not to be needed. */
export function maySpare(jobs: readonly Job[]): boolean {
  return jobs.some(({ sampling, slots }) => slots.some((slot) => toSettleIn(sampling, slot) < Infinity))
}

export function attemptsIn(jobs: readonly Job[]): number {
  return callsIn(jobs).attempts
}

/** For each agent that cannot be sampled on cases that need its question tool. */
export function unanswerableOf(jobs: readonly Job[]): Problem[] {
  return jobs.flatMap(({ sampling }) =>
    unanswerableIn(traitsOf({ cases: sampling.cases, caseProblems: [] }), agentsOf(sampling)),
  )
}

function noticesFor({ skill }: Testable, { sampling }: Job): string[] {
  // Faults in mocks have been listed already, by file and line.
  const { brokenMocks, playedMocks, ...traits } = traitsOf({ ...skill, cases: sampling.cases })
  const notices = runNotices(traits, agentsOf(sampling), { ...sampling.plan.setup, isLive: false })
  return notices.map(({ message, remedy }) => words(sentences(message, remedy)))
}

/** A run sends all its cases to all its columns, so columns that lack different results need a run each. */
function partsOf(plan: Plan, { cases, needs }: Portion): { agents: readonly AgentChoice[]; cases: readonly Case[] }[] {
  if (!needs) return [{ agents: plan.agents, cases }]
  const each = plan.agents.map((choice) => {
    const ids = needs.casesOn(targetOf({ agent: choice, setup: plan.setup }, plan.pins))
    return { choice, own: cases.filter(({ id }) => ids.has(id)) }
  })
  return [...Map.groupBy(each, ({ own }) => JSON.stringify(own.map(({ id }) => id))).values()].map((alike) => ({
    agents: alike.map(({ choice }) => choice),
    cases: alike[0]?.own ?? [],
  }))
}

function jobOf(testable: Testable, chosen: Chosen & Pick<Sampling['plan'], 'sampling'>, plan: Sampling['plan']): Job {
  const { cases, caseProblems } = testable.skill
  const { name: skillName, revision } = snapshotOf(testable)
  const label = process.env.SKILLWALK_LABEL || null
  const sampling: Sampling = {
    ...{ id: '', kind: 'sampling', skillName, revision, cases, samples: [], halts: [] },
    plan: { ...plan, stopping: plannedStopping(testable, plan) },
    agent: chosen.agents[0]?.agent ?? 'manual',
    ...{ label: null, startedAt: '', finishedAt: null, isImported: false, currentCaseId: null },
  }
  const job = { sampling, problems: faultsAmong(caseProblems), slots: openSlots(sampling).unmade }
  // A matrix may have more shards than the skill has cases, and the release check may lack nothing.
  if (cases.length === 0) return { ...job, begin: null, store: null }
  return {
    ...job,
    begin: (samplings, caps) => samplings.start(testable, chosen, { ...chosen.sampling, ...caps }, label),
    store: (context) => storeSampling(context, testable, chosen, label),
  }
}

export async function jobsFor(
  testable: Testable,
  options: RunOptions,
  portion: Portion,
  warn: (text: string) => unknown,
): Promise<Job[]> {
  const { skill, subject } = testable
  const { folder } = skill
  for (const { file, line, message } of [...skill.caseProblems, ...(subject?.settings.problems ?? [])])
    warn(`${file}:${line}: ${words(message)}`)
  // A skill that cannot be read is refused for that, and not for the configurations that it then lacks.
  snapshotOf(testable)
  const declared = declaredTargets(folder, subject?.settings.targets)
  const [fault] = subject?.settings.problems ?? []
  if (fault && !options.agent && declared.length === 0)
    throw refusal('cli.run.unreadable-targets', { file: fault.file, line: fault.line, message: fault.message })
  const required = subject?.settings.gate.agents ?? []
  const takesRequired = options.needed && !options.agent && declared.length === 0 && required.length > 0
  const narrowed = (cases: readonly Case[]): Testable => ({ ...testable, skill: { ...skill, cases } })
  const jobs: Job[] = []
  for (const chosen of chosenIn(takesRequired ? { ...options, agent: required } : options, declared)) {
    if (portion.cases.length > 0 || skill.cases.length === 0) await checkChosen(narrowed(portion.cases), chosen)
    const neighbours = await Promise.all(chosen.setup.neighbours.map(findSkill))
    const plan = {
      ...chosen,
      pins: pinsOf(folder, { ...chosen.setup, neighbours }),
      neighbours: [],
      requiredServers: [],
      skillKind: null,
    }
    for (const target of declared.length > 0 ? targetsOf(plan) : []) {
      if (!declared.some((each) => each.target.key === target.key))
        warn(say('cli.run.undeclared', { target: targetLabel(target) }))
    }
    for (const { agents, cases } of partsOf(plan, portion))
      jobs.push(jobOf(narrowed(cases), { ...chosen, agents }, { ...plan, agents }))
  }
  for (const notice of new Set(jobs.flatMap((job) => noticesFor(testable, job)))) warn(notice)
  if (!portion.needs) return jobs
  const count = portion.needs.leftBy(jobs.flatMap(({ sampling }) => targetsOf(sampling.plan))).length
  if (count > 0) warn(say('needed.left', { count }))
  const due = jobs.filter(({ begin }) => begin)
  return due.length > 0 ? due : jobs.slice(0, 1)
}

export async function newJobs(folder: string, options: RunOptions): Promise<Job[]> {
  const testable = await readTestable(folder)
  const all = testable.skill.cases
  const needs = options.needed ? (await (await import('./run-needed')).readNeeds([folder])).get(folder) : undefined
  const cases = shardOf(withGolden(all, matchedCases(all, options)), options)
  return jobsFor(testable, options, { cases, needs }, tell)
}

export function slotsToMake(sampling: Sampling, { retry }: RunOptions): Slot[] {
  return openSlots(sampling)[retry ? 'unmeasured' : 'unmade']
}

export async function continuedJob(db: Db, folder: string, options: RunOptions): Promise<Job> {
  const { skill } = await readTestable(folder)
  const runs = listRuns(db, identify(db, skill)).filter(
    (each) => each.kind === 'sampling' && each.folder && !each.isAside,
  )
  if (!runs[0]) throw refusal('cli.run.no-sampling', { name: skill.name, folder: dataFolder() })
  const given = options.resume ?? options.retry
  const id = typeof given === 'string' ? runNamed(given, runs, skill.name) : runs[0].id
  const choose = (sampling: Sampling): Slot[] => slotsToMake(sampling, options)
  const sampling = loadSampling(db, id)
  return {
    ...{ sampling, slots: choose(sampling), problems: [] },
    begin: (samplings) => samplings.open(id, folder).then(() => samplings.make(choose)),
    store: () => Promise.resolve(id),
  }
}

/** A sampling as it ended, with the ids of the cases whose results are already out of date. */
export interface Ended {
  readonly sampling: Sampling
  readonly stale: ReadonlySet<string>
}

/** It reads the skill again, which may have been edited while the agents worked. */
export async function againstDisk(folder: string, samplings: readonly Sampling[]): Promise<Ended[]> {
  const { skill } = await readTestable(folder)
  return samplings.map((sampling) => ({
    sampling,
    stale: staleCases(sampling, skill, readPinned(folder, sampling.plan.pins)),
  }))
}
