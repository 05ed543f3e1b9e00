import { faultsAmong, type CaseProblem } from '../domain/model/case'
import { Refusal } from '../domain/model/problem'
import type { Slot } from '../domain/results/sample'
import { openSlots, type Sampling } from '../domain/results/sampling'
import { staleCases } from '../domain/results/standing'
import { dataFolder } from '../engine/paths'
import { checkChosen, snapshotOf } from '../engine/attempts/planning'
import type { Samplings } from '../engine/sampling/samplings'
import { readTestable } from '../engine/skills/content'
import { skillNameAt } from '../engine/skills/source'
import type { Db } from '../engine/store/database'
import { listRuns, loadSampling } from '../engine/store/runs'
import { tell } from './output'
import { chosenIn, filterCases, shardOf } from './run-choices'
import { runNamed } from './run-named'
import type { RunOptions } from './run-options'

/** What is about to be spent. */
export interface Job {
  /** As it stands before that. A new one is not on record yet, and has an empty id. */
  readonly sampling: Sampling
  readonly slots: readonly Slot[]
  /** What could not be read, and so is not tested. */
  readonly problems: readonly CaseProblem[]
  /** The ids of the cases that the skill on disk has left behind. */
  readonly stale: ReadonlySet<string>
  /** Null when there is nothing to put on record. */
  readonly begin: ((samplings: Samplings) => Promise<void>) | null
}

export function attemptsIn({ slots, sampling }: Job): number {
  return Math.min(slots.length, sampling.plan.sampling.maxAttempts ?? Infinity)
}

export async function newJob(folder: string, options: RunOptions): Promise<Job> {
  const chosen = chosenIn(options)
  const testable = await readTestable(folder)
  const problems = faultsAmong(testable.skill.caseProblems)
  for (const { file, line, message } of [
    ...testable.skill.caseProblems,
    ...(testable.subject?.settings.problems ?? []),
  ])
    tell(`${file}:${line}: ${message}`)
  const filtered = filterCases(testable.skill.cases, options)
  const cases = shardOf(filtered, options)
  const { name: skillName, revision } = snapshotOf(testable)
  const sampling: Sampling = {
    ...{ id: '', kind: 'sampling', skillName, revision, cases, samples: [], halts: [] },
    agent: chosen.agents[0]?.agent ?? 'manual',
    ...{ label: null, startedAt: '', finishedAt: null, isImported: false, currentCaseId: null },
    plan: { ...chosen, neighbours: [], requiredServers: [], skillKind: null },
  }
  const job = { sampling, problems, stale: new Set<string>(), slots: openSlots(sampling).unmade }
  // A matrix may have more shards than the skill has cases.
  if (cases.length === 0 && filtered.length > 0) return { ...job, begin: null }
  const narrowed = { ...testable, skill: { ...testable.skill, cases } }
  await checkChosen(narrowed, chosen)
  return {
    ...job,
    begin: (samplings) => samplings.start(narrowed, chosen, chosen.sampling, process.env.SKILLWALK_LABEL || null),
  }
}

export async function continuedJob(db: Db, folder: string, { resume, retry }: RunOptions): Promise<Job> {
  const name = skillNameAt(folder)
  const runs = listRuns(db, { name, folder }).filter(
    (each) => each.kind === 'sampling' && each.folder && !each.isCandidate,
  )
  if (!runs[0]) throw new Refusal(`${name} has no sampling in ${dataFolder()}.`, 'Start one with --agent.')
  const given = resume ?? retry
  const id = typeof given === 'string' ? runNamed(given, runs, name) : runs[0].id
  const choose = (sampling: Sampling): Slot[] => openSlots(sampling)[retry ? 'unmeasured' : 'unmade']
  const sampling = loadSampling(db, id)
  const { skill } = await readTestable(folder)
  // A skill that can no longer be read has changed too.
  const stale = staleCases(sampling, skill.revision ? skill : { ...skill, cases: [] })
  return {
    ...{ sampling, slots: choose(sampling), problems: [], stale },
    begin: (samplings) => samplings.open(id, folder).then(() => samplings.make(choose)),
  }
}
