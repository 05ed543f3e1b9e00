import { faultsAmong, type CaseProblem } from '../domain/model/case'
import type { SamplingChoice } from '../domain/model/plan'
import { refusal } from '../messages/problem'
import { sum } from '../domain/model/statistics'
import { targetsOf } from '../domain/model/target'
import type { Slot } from '../domain/results/digest'
import { openSlots, type Sampling } from '../domain/results/sampling'
import { staleCases } from '../domain/results/staleness'
import { declaredTargets, pinsOf, readPinned } from '../engine/attempts/pins'
import { checkChosen, snapshotOf } from '../engine/attempts/planning'
import { dataFolder } from '../engine/paths'
import type { Samplings } from '../engine/sampling/samplings'
import { readTestable } from '../engine/skills/content'
import { findSkill } from '../engine/skills/discovery'
import { identify } from '../engine/skills/identity'
import type { Db } from '../engine/store/database'
import { listRuns, loadSampling } from '../engine/store/runs'
import { targetLabel } from '../messages/cell'
import { say, words } from '../messages/say'
import { tell } from './output'
import { chosenIn, filterCases, shardOf } from './run-choices'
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
}

export type Caps = Pick<SamplingChoice, 'maxAttempts' | 'maxCost'>

export function attemptsIn(jobs: readonly Job[]): number {
  return Math.min(sum(jobs.map(({ slots }) => slots.length)), jobs[0]?.sampling.plan.sampling.maxAttempts ?? Infinity)
}

export async function newJobs(folder: string, options: RunOptions): Promise<Job[]> {
  const testable = await readTestable(folder)
  const { skill, subject } = testable
  for (const { file, line, message } of [...skill.caseProblems, ...(subject?.settings.problems ?? [])])
    tell(`${file}:${line}: ${words(message)}`)
  const { name: skillName, revision } = snapshotOf(testable)
  const declared = declaredTargets(folder, subject?.settings.targets)
  const [fault] = subject?.settings.problems ?? []
  if (fault && !options.agent && declared.length === 0)
    throw refusal('cli.run.unreadable-targets', { file: fault.file, line: fault.line, message: fault.message })
  const all = chosenIn(options, declared)
  const filtered = filterCases(skill.cases, options)
  const cases = shardOf(filtered, options)
  const narrowed = { ...testable, skill: { ...skill, cases } }
  // A matrix may have more shards than the skill has cases.
  const isEmpty = cases.length === 0 && filtered.length > 0
  const jobs: Job[] = []
  for (const chosen of all) {
    if (!isEmpty) await checkChosen(narrowed, chosen)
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
        tell(say('cli.run.undeclared', { target: targetLabel(target) }))
    }
    const sampling: Sampling = {
      ...{ id: '', kind: 'sampling', skillName, revision, cases, plan, samples: [], halts: [] },
      agent: chosen.agents[0]?.agent ?? 'manual',
      ...{ label: null, startedAt: '', finishedAt: null, isImported: false, currentCaseId: null },
    }
    const begin: Job['begin'] = (samplings, caps) =>
      samplings.start(narrowed, chosen, { ...chosen.sampling, ...caps }, process.env.SKILLWALK_LABEL || null)
    jobs.push({
      sampling,
      problems: faultsAmong(skill.caseProblems),
      slots: openSlots(sampling).unmade,
      begin: isEmpty ? null : begin,
    })
  }
  return jobs
}

export async function continuedJob(db: Db, folder: string, { resume, retry }: RunOptions): Promise<Job> {
  const { skill } = await readTestable(folder)
  const runs = listRuns(db, identify(db, skill)).filter(
    (each) => each.kind === 'sampling' && each.folder && !each.isCandidate,
  )
  if (!runs[0]) throw refusal('cli.run.no-sampling', { name: skill.name, folder: dataFolder() })
  const given = resume ?? retry
  const id = typeof given === 'string' ? runNamed(given, runs, skill.name) : runs[0].id
  const choose = (sampling: Sampling): Slot[] => openSlots(sampling)[retry ? 'unmeasured' : 'unmade']
  const sampling = loadSampling(db, id)
  return {
    ...{ sampling, slots: choose(sampling), problems: [] },
    begin: (samplings) => samplings.open(id, folder).then(() => samplings.make(choose)),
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
