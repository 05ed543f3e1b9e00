import { worstOf } from '../../domain/judge/judgement'
import type { Problem } from '../../domain/model/problem'
import type { Ruling } from '../../domain/model/ruling'
import { unjudgedSamples, type Sampling } from '../../domain/results/sampling'
import { readingOnce } from '../../engine/files/read-once'
import type { Db } from '../../engine/store/database'
import { closeDatabase } from '../../engine/store/owners'
import { wordedCheapest } from '../../messages/cheapest'
import { sentences } from '../../messages/phrase'
import { words } from '../../messages/say'
import { gatherEach } from '../gathering'
import { openStore } from '../opening'
import { EXIT, EXIT_FOR, tell, type Exit } from '../output'
import { againstDisk, attemptsIn, type Ended } from '../run-job'
import { runJson } from '../run-json'
import { announceJudge, findJudge, judgePlanOf, judgeSamplings, rulingsIn, type JudgePlan } from '../run-judge'
import { offerSelfTests } from '../run-offer'
import type { RunOptions } from '../run-options'
import { staleWarning } from '../run-output'
import { hasEarlierRuns, standingLines, verdictOfRun } from '../run-verdict'
import { printEntries, worstExit } from './entries'
import { announce, cheapestOver, printPlans, printResults, type Reported } from './run-output'
import { continueLibrary, planLibrary, type Planned } from './run-plan'
import { sampleLibrary } from './run-samplings'
import type { Selection } from './selection'
import { labelsOf, printDetails, type Detail } from './table'

/** Only a sampling that is on record can be out of date. */
async function endedOf({ path }: Planned, samplings: readonly Sampling[]): Promise<Ended[]> {
  if (samplings.some(({ id }) => id)) return againstDisk(path, samplings)
  return samplings.map((sampling) => ({ sampling, stale: new Set() }))
}

/** `isSent` is false before anything was. */
function reportsOf(
  skills: readonly (Planned & Pick<Reported, 'judgeProblem'> & { readonly samplings: readonly Sampling[] })[],
  isSent: boolean,
): Promise<Reported[]> {
  return readingOnce(async () => {
    const reports: Reported[] = []
    for (const skill of skills) {
      const ended = await endedOf(skill, skill.samplings)
      const made = isSent ? ended.filter(({ sampling }) => sampling.id) : []
      const isShort = skill.judgeProblem || skill.jobs.some(({ problems }) => problems.length > 0)
      const verdict = worstOf([isShort ? 'not-measured' : 'pass', ...made.map(verdictOfRun)])
      reports.push({ ...skill, ended, exitCode: skill.error ? skill.exitCode : EXIT_FOR[verdict] })
    }
    return reports
  })
}

function printJsonOf(reports: readonly Reported[], options: RunOptions, rulings?: Map<string, Ruling>): Promise<void> {
  // The skills take from the limit on attempts in turn.
  let room = attemptsIn(reports.flatMap(({ jobs }) => jobs))
  function fieldsOf({ jobs, ended, judgeProblem }: Reported): object | undefined {
    if (jobs.length === 0) return undefined
    const planned = Math.min(room, attemptsIn(jobs))
    room -= planned
    const judging = { plan: judgePlanOf(options, jobs), problem: judgeProblem, ...(rulings && { rulings }) }
    return { ...runJson(ended, jobs, judging), planned }
  }
  return printEntries(reports, fieldsOf, { cheapest: wordedCheapest(cheapestOver(reports)) })
}

async function tellStandingFailures(db: Db, library: Selection, reports: readonly Reported[]): Promise<void> {
  const labelOf = labelsOf(library, reports)
  const byFolder = new Map(reports.filter(({ ended }) => hasEarlierRuns(db, ended)).map((each) => [each.path, each]))
  const details = await gatherEach<Detail>(
    db,
    [...byFolder.keys()],
    ({ gathered: { folder, facts } }) => {
      const own = byFolder.get(folder)
      return own ? [labelOf(own), standingLines(facts, own.ended)] : ['', []]
    },
    // The skill's own entry has what went wrong with it.
    () => ['', []],
  )
  printDetails(details, tell)
}

async function send(
  db: Db,
  library: Selection,
  planned: readonly Planned[],
  judge: JudgePlan | null,
  options: RunOptions,
): Promise<Exit> {
  const jobs = planned.flatMap((each) => each.jobs)
  const [first] = jobs
  if (!first) return EXIT.passed
  tell(words(sentences(announce(planned), judge && announceJudge(judge))))
  if (judge?.calls) await findJudge(db, judge)
  const { sampled, isCancelled } = await sampleLibrary(db, library, planned, first.sampling.plan.sampling, options)
  const made = sampled.flatMap(({ samplings }) => samplings)
  const judged = judge && !isCancelled ? await judgeSamplings(db, judge, jobs, made) : null
  const latest = new Map(made.map((each, index) => [each, judged?.samplings[index] ?? each]))
  const judgeProblemOf = (samplings: readonly Sampling[]): Problem | null =>
    (judge && samplings.some((each) => unjudgedSamples(each, judge.choice).length > 0) && judged?.problem) || null
  const skills = sampled.map((skill) => {
    const samplings = skill.samplings.map((each) => latest.get(each) ?? each)
    return { ...skill, samplings, judgeProblem: judgeProblemOf(samplings) }
  })
  const reports = await reportsOf(skills, true)
  if (options.json) await printJsonOf(reports, options, rulingsIn(db, [...latest.values()]))
  else printResults(library, reports)
  await tellStandingFailures(db, library, reports)
  offerSelfTests(db, made)
  return worstExit(reports)
}

export async function runLibrary(library: Selection, options: RunOptions): Promise<Exit> {
  let db = (options.resume ?? options.retry) ? openStore() : undefined
  try {
    const planned = db ? await continueLibrary(db, library, options) : await planLibrary(library, options)
    const jobs = planned.flatMap((each) => each.jobs)
    const judge = judgePlanOf(options, jobs)
    const before = await reportsOf(
      planned.map((skill) => ({ ...skill, samplings: skill.jobs.map(({ sampling }) => sampling) })),
      false,
    )
    const labelOf = labelsOf(library, planned)
    const warningsOf = ({ warnings, ended }: Reported): string[] => [
      ...warnings,
      ...ended.filter(({ stale }) => stale.size > 0).map(staleWarning),
    ]
    printDetails(
      before.map((each) => [labelOf(each), warningsOf(each)]),
      tell,
    )
    if (!options.dryRun && jobs.some(({ store }) => store))
      return await send((db ??= openStore()), library, planned, judge, options)
    if (options.json) await printJsonOf(before, options)
    else if (before.length > 0) printPlans(library, before, judge)
    return worstExit(before)
  } finally {
    if (db) closeDatabase(db)
  }
}
