import { worstOf } from '../domain/judge/judgement'
import { EXPECTS } from '../domain/model/case'
import { columnKey, nameAmong } from '../domain/model/column'
import type { Result } from '../domain/model/expectation'
import { oneLine } from '../domain/model/words'
import { cheapestOf } from '../domain/results/cheapest'
import { findSkill } from '../engine/skills/discovery'
import type { Db } from '../engine/store/database'
import { closeDatabase } from '../engine/store/owners'
import { groupLabel } from '../messages/case'
import { targetLabel } from '../messages/cell'
import { modelName } from '../messages/column'
import { userCallsText } from '../messages/dialogue'
import { sentences } from '../messages/phrase'
import { say, words } from '../messages/say'
import { clipped, columnWidth, padded } from './columns'
import { openStore } from './opening'
import { EXIT_FOR, print, printJson, tell, type Exit } from './output'
import { againstDisk, callsIn, continuedJob, maySpare, newJobs, targetsDue, type Ended, type Job } from './run-job'
import { runJson } from './run-json'
import { announceJudge, findJudge, judgePlanOf, judgeSamplings, rulingsIn, type JudgePlan } from './run-judge'
import { offerSelfTests } from './run-offer'
import type { RunOptions } from './run-options'
import { printCheapest, printRulings, printSampling, staleWarning } from './run-output'
import { makeSamplings } from './run-samplings'
import { hasEarlierRuns, standingLines, verdictOfRun } from './run-verdict'

function announce(jobs: readonly Job[]): string {
  const slots = jobs.flatMap((job) => job.slots)
  if (slots.length === 0) return say('cli.run.nothing-to-do')
  const targets = jobs.flatMap(targetsDue)
  const [{ attempts, userCalls }, planned] = [callsIn(jobs), slots.length]
  const cases = new Set(slots.map(({ caseId }) => caseId)).size
  const plan = say('cli.run.plan', {
    attempts,
    planned,
    isCapped: attempts < planned,
    mayStop: maySpare(jobs),
    cases,
    targets: targets.map(targetLabel),
  })
  return words(sentences(plan, userCallsText(userCalls)))
}

function printPlan(jobs: readonly Job[], judge: JudgePlan | null): void {
  const width = columnWidth(EXPECTS.map(groupLabel), 0)
  const columns = jobs.flatMap(targetsDue)
  const names = new Map(
    columns.map((column) => {
      const { agent, model } = nameAmong(columns, column)
      return [columnKey(column), model === undefined ? agent : `${agent} ${words(modelName(model))}`]
    }),
  )
  const nameWidth = columnWidth([...names.values()], 10)
  for (const { slots, sampling } of jobs) {
    const byCase = Map.groupBy(slots, ({ caseId }) => caseId)
    for (const { id, prompt, expect } of sampling.cases) {
      for (const [key, { length }] of Map.groupBy(byCase.get(id) ?? [], ({ target }) => columnKey(target)))
        print(
          `${padded(names.get(key) ?? '', nameWidth)}${`${length} ×`.padStart(5)} ${padded(groupLabel(expect), width)} ${clipped(oneLine(prompt), 91)}`,
        )
    }
  }
  print(words(sentences(announce(jobs), judge && announceJudge(judge), say('cli.run.nothing-sent'))))
}

async function tellStandingFailures(db: Db, folder: string, ended: readonly Ended[]): Promise<void> {
  if (!hasEarlierRuns(db, ended)) return
  const { gather } = await import('./gathering')
  for (const line of standingLines((await gather(db, folder)).gathered.facts, ended)) tell(line)
}

export async function run(given: string, options: RunOptions): Promise<Exit> {
  const folder = await findSkill(given)
  let db = (options.resume ?? options.retry) ? openStore() : undefined
  const jobs = db ? [await continuedJob(db, folder, options)] : await newJobs(folder, options)
  const judge = judgePlanOf(options, jobs)
  const planned = jobs.map(({ sampling }) => sampling)
  const before = db
    ? await againstDisk(folder, planned)
    : planned.map((sampling) => ({ sampling, stale: new Set<string>() }))
  for (const each of before) if (each.stale.size > 0) tell(staleWarning(each))
  const unread: Result = jobs.some(({ problems }) => problems.length > 0) ? 'not-measured' : 'pass'
  if (options.dryRun || jobs.every(({ begin }) => !begin)) {
    if (options.json) await printJson(() => runJson(before, jobs, { plan: judge }))
    else printPlan(jobs, judge)
    return EXIT_FOR[unread]
  }

  tell(words(sentences(announce(jobs), judge && announceJudge(judge))))
  db ??= openStore()
  try {
    if (judge?.calls) await findJudge(db, judge)
    const { made, isCancelled } = await makeSamplings(db, jobs, options.allowNetwork)
    const judged = judge && !isCancelled ? await judgeSamplings(db, judge, jobs, made) : null
    const ended = await againstDisk(folder, judged?.samplings ?? made)
    const rulings = rulingsIn(db, judged?.samplings ?? made)
    if (options.json) await printJson(() => runJson(ended, jobs, { plan: judge, rulings, problem: judged?.problem }))
    else {
      for (const each of ended) {
        printSampling(each)
        printRulings(each.sampling, rulings)
      }
      printCheapest(cheapestOf(ended.map(({ sampling }) => sampling)))
      if (judged?.problem) print(`\n${words(judged.problem.message)}\n${words(judged.problem.remedy)}`)
    }
    await tellStandingFailures(db, folder, ended)
    offerSelfTests(db, made)
    return EXIT_FOR[worstOf([judged?.problem ? 'not-measured' : unread, ...ended.map(verdictOfRun)])]
  } finally {
    closeDatabase(db)
  }
}
