import type { Problem } from '../../domain/model/problem'
import { sum } from '../../domain/model/statistics'
import { targetsOf } from '../../domain/model/target'
import { cheapestOf, type Cheapest } from '../../domain/results/cheapest'
import { countCells, openSlots, resultsOfSampling, type CellCounts } from '../../domain/results/sampling'
import { targetLabel } from '../../messages/cell'
import { userCallsText } from '../../messages/dialogue'
import { codeOf } from '../../messages/json'
import { sentences } from '../../messages/phrase'
import { haltLabel, verdictsLabel } from '../../messages/sampling'
import { say, words } from '../../messages/say'
import { EXIT, print } from '../output'
import { callsIn, maySpare, targetsDue, type Ended, type Job } from '../run-job'
import { announceJudge, type JudgePlan } from '../run-judge'
import { notableLines, printCheapest, printSaving, staleWarning } from '../run-output'
import type { Planned } from './run-plan'
import type { Selection } from './selection'
import { labelsOf, printDetails, printTable, problemLines, totalsLine, type Detail } from './table'

const STATES = ['pass', 'fail', 'not-measured', 'nothing', 'no-cases', 'error'] as const

export interface Reported extends Planned {
  readonly ended: readonly Ended[]
  /** Why some of its checklists were not judged. */
  readonly judgeProblem?: Problem | null
}

const slotsIn = (jobs: readonly Job[]): number => sum(jobs.map(({ slots }) => slots.length))
const casesIn = (jobs: readonly Job[]): number =>
  new Set(jobs.flatMap(({ slots }) => slots.map(({ caseId }) => caseId))).size

function targetsIn(jobs: readonly Job[]): string[] {
  return [...new Set(jobs.flatMap(targetsDue).map(targetLabel))]
}

export function announce(skills: readonly Planned[]): string {
  const jobs = skills.flatMap((each) => each.jobs)
  const [{ attempts, userCalls }, planned] = [callsIn(jobs), slotsIn(jobs)]
  if (planned === 0) return say('cli.run.nothing-to-do')
  const plan = say('library.run.plan', {
    ...{ attempts, planned, isCapped: attempts < planned, mayStop: maySpare(jobs), targets: targetsIn(jobs) },
    cases: sum(skills.map((each) => casesIn(each.jobs))),
    skills: skills.filter((each) => slotsIn(each.jobs) > 0).length,
  })
  return words(sentences(plan, userCallsText(userCalls)))
}

function stateOf({ error, exitCode, jobs }: Reported): (typeof STATES)[number] {
  if (error) return codeOf(error.message) === 'planning.no-cases' ? 'no-cases' : 'error'
  if (exitCode !== EXIT.passed) return exitCode === EXIT.failed ? 'fail' : 'not-measured'
  return jobs.some(({ store }) => store) ? 'pass' : 'nothing'
}

const errorLines = ({ error }: Reported): string[] => (error ? problemLines(error) : [])

export function printPlans(library: Selection, skills: readonly Reported[], judge: JudgePlan | null): void {
  const labelOf = labelsOf(library, skills)
  const cellsOf = (skill: Reported): string[] => {
    const { jobs, error } = skill
    if (slotsIn(jobs) === 0) return ['0', '0', say(`library.state.${error ? stateOf(skill) : 'nothing'}`)]
    const targets = targetsIn(jobs).reduce((first, second) => say('cli.semicolon', { first, second }))
    return [String(casesIn(jobs)), String(slotsIn(jobs)), targets]
  }
  printTable(
    (['skill', 'cases', 'attempts', 'targets'] as const).map((name) => say(`library.column.${name}`)),
    skills.map((skill) => [labelOf(skill), ...cellsOf(skill)]),
  )
  printDetails(skills.map((skill) => [labelOf(skill), errorLines(skill)]))
  print(`\n${words(sentences(announce(skills), judge && announceJudge(judge), say('cli.run.nothing-sent')))}`)
}

function caseLines({ sampling, stale }: Ended, isOneOfMany: boolean): string[] {
  const targets = targetsOf(sampling.plan)
  const lines = targets.flatMap((target) => {
    const own = notableLines(sampling, target)
    return own.length > 0 && (isOneOfMany || targets.length > 1) ? [targetLabel(target), ...own] : own
  })
  return stale.size > 0 ? [...lines, staleWarning({ sampling, stale })] : lines
}

function countsLabel({ ended }: Reported): string {
  const all = ended.filter(({ sampling }) => sampling.id).map(({ sampling }) => countCells(resultsOfSampling(sampling)))
  const total = (key: keyof CellCounts): number => sum(all.map((counts) => counts[key]))
  if (all.length === 0) return ''
  return verdictsLabel({
    ...{ pass: total('pass'), fail: total('fail') },
    ...{ 'not-measured': total('not-measured'), 'not-judged': total('not-judged') },
  })
}

/** Null when nothing was sent. Skills that list different configurations are not a comparison of them either. */
export function cheapestOver(skills: readonly Reported[]): Cheapest | null {
  const samplings = skills.map(({ ended }) => ended.map(({ sampling }) => sampling))
  const cheapest = samplings.flat().some(({ id }) => id) ? cheapestOf(...samplings) : null
  return cheapest?.cause === 'different-cases' ? null : cheapest
}

export function printResults(library: Selection, skills: readonly Reported[]): void {
  const labelOf = labelsOf(library, skills)
  printTable(
    (['skill', 'result', 'cases'] as const).map((name) => say(`library.column.${name}`)),
    skills.map((skill) => [labelOf(skill), say(`library.state.${stateOf(skill)}`), countsLabel(skill)]),
  )
  printDetails(
    skills.flatMap((skill): Detail[] => {
      const { ended, judgeProblem } = skill
      const halts = ended.flatMap(({ sampling }) => sampling.halts)
      return [
        errorLines(skill),
        ended.flatMap((each) => caseLines(each, ended.length > 1)),
        ...halts.map((halt) => [haltLabel(halt), words(halt.problem.remedy)]),
        judgeProblem ? problemLines(judgeProblem) : [],
      ].map((lines) => [labelOf(skill), lines])
    }),
  )
  printCheapest(cheapestOver(skills))
  print(`\n${totalsLine(skills.map(stateOf), STATES, (state, count) => say(`library.total.${state}`, { count }))}`)
  printSaving(skills.flatMap(({ ended }) => ended.map(({ sampling }) => sampling)))
  const open = skills.flatMap(({ ended }) => ended.map(({ sampling }) => openSlots(sampling)))
  const unmade = sum(open.map((each) => each.unmade.length))
  const unmeasured = sum(open.map((each) => each.unmeasured.length))
  if (unmade > 0) print(say('cli.run.resume', { count: unmade }))
  if (unmeasured > 0) print(say('cli.run.retry', { count: unmeasured }))
}
