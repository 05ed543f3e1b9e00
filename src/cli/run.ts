import { realpathSync } from 'node:fs'
import { lacksBaseline } from '../domain/baseline'
import { faultsAmong, type Case, type CaseProblem } from '../domain/case'
import { Refusal } from '../domain/problem'
import { AGENT_NAMES, type AgentId } from '../domain/run'
import { isUnmeasured, type Slot } from '../domain/sample'
import { agentsOf, countVerdicts, openSlots, slotsOf, type Sampling } from '../domain/sampling'
import { staleCases } from '../domain/standing'
import { clip, counted, oneLine } from '../domain/words'
import { userEnvironment, type Environment } from '../engine/environment'
import { dataFolder } from '../engine/paths'
import { checkChosen } from '../engine/runs/planning'
import { Samplings } from '../engine/runs/samplings'
import { sweepWorkspaces } from '../engine/runs/workspace'
import { findSkill } from '../engine/skills/discovery'
import { skillNameAt } from '../engine/skills/source'
import type { Db } from '../engine/store/database'
import { listRuns, loadSampling } from '../engine/store/runs'
import { inspectOnce, openStore } from './opening'
import { EXIT, print, printJson, tell, type Exit } from './output'
import { chosenIn, filterCases, shardOf } from './run-choices'
import { runNamed } from './run-named'
import type { RunOptions } from './run-options'
import { printSampling, samplingJson, staleWarning } from './run-output'
import { progressReporter } from './run-progress'

/** What is about to be spent. */
interface Job {
  readonly cases: readonly Case[]
  readonly slots: readonly Slot[]
  readonly cap: number | null
  /** What could not be read, and so is not tested. */
  readonly problems: readonly CaseProblem[]
  /** The ids of the cases that the skill on disk has left behind. */
  readonly stale: ReadonlySet<string>
  /** Null when there is nothing to put on record. */
  readonly begin: ((samplings: Samplings) => Promise<void>) | null
}

async function newJob(folder: string, options: RunOptions, env: Promise<Environment>): Promise<Job> {
  const chosen = chosenIn(options)
  const inspection = await inspectOnce(folder, env)
  const problems = faultsAmong(inspection.skill.caseProblems)
  for (const { file, line, message } of inspection.skill.caseProblems) tell(`${file}:${line}: ${message}`)
  const filtered = filterCases(inspection.skill.cases, options)
  const cases = shardOf(filtered, options)
  const { sampling } = chosen
  const job = {
    cases,
    problems,
    stale: new Set<string>(),
    cap: sampling.maxAttempts,
    slots: slotsOf(cases, agentsOf({ plan: chosen }), sampling),
  }
  // A matrix may have more shards than the skill has cases.
  if (cases.length === 0 && filtered.length > 0) return { ...job, begin: null }
  const narrowed = { ...inspection, skill: { ...inspection.skill, cases } }
  await checkChosen(narrowed, chosen)
  return {
    ...job,
    begin: (samplings) => samplings.start(narrowed, chosen, sampling, process.env.SKILLWALK_LABEL || null),
  }
}

async function continuedJob(
  db: Db,
  folder: string,
  { resume, retry }: RunOptions,
  env: Promise<Environment>,
): Promise<Job> {
  const name = skillNameAt(folder)
  const runs = listRuns(db, { name, folder }).filter(
    (each) => each.kind === 'sampling' && each.folder && !each.isCandidate,
  )
  if (!runs[0]) throw new Refusal(`${name} has no sampling in ${dataFolder()}.`, 'Start one with --agent.')
  const given = resume ?? retry
  const id = typeof given === 'string' ? runNamed(given, runs, name) : runs[0].id
  const choose = (sampling: Sampling): Slot[] => openSlots(sampling)[retry ? 'unmeasured' : 'unmade']
  const sampling = loadSampling(db, id)
  const { skill } = await inspectOnce(folder, env)
  // A skill that can no longer be read has changed too.
  const stale = staleCases(sampling, skill.revision ? skill : { ...skill, cases: [] })
  if (stale.size > 0) tell(staleWarning(sampling, stale))
  return {
    ...{ cases: sampling.cases, slots: choose(sampling), cap: sampling.plan.sampling.maxAttempts, problems: [], stale },
    begin: (samplings) => samplings.open(id, folder).then(() => samplings.make(choose)),
  }
}

function announce({ slots, cap }: Job): string {
  const agents = [...new Set(slots.map(({ agent }) => AGENT_NAMES[agent]))]
  const cases = counted(new Set(slots.map(({ caseId }) => caseId)).size, 'case')
  if (slots.length === 0) return 'There is no attempt to make.'
  const capped = cap !== null && cap < slots.length ? `, of ${slots.length} planned` : ''
  return `${counted(Math.min(slots.length, cap ?? Infinity), 'attempt')}${capped}: ${cases} on ${agents.join(', ')}.`
}

function dryRun(job: Job, { json }: RunOptions): Exit {
  const { cases, slots, cap, problems } = job
  const counts = Map.groupBy(slots, ({ caseId }) => caseId)
  const planned = cases.flatMap(({ id, prompt, expect }) =>
    [...Map.groupBy(counts.get(id) ?? [], ({ agent }) => agent)].map(([agent, own]) => ({
      id,
      prompt,
      expect,
      agent,
      planned: own.length,
    })),
  )
  const entries = planned.map((entry) => ({ ...entry, verdict: 'not-measured', attempts: [] }))
  if (json) printJson({ runId: null, planned: Math.min(slots.length, cap ?? Infinity), cases: entries, problems })
  else {
    for (const { agent, expect, prompt, planned: count } of planned)
      print(`${agent.padEnd(9)} ${`${count} ×`.padStart(5)} ${expect.padEnd(12)} ${clip(oneLine(prompt), 90)}`)
    print(`${announce(job)} Nothing was sent.`)
  }
  return problems.length > 0 ? EXIT.notMeasured : EXIT.passed
}

async function sample(db: Db, env: Promise<Environment>, begin: NonNullable<Job['begin']>): Promise<Sampling | null> {
  const report = progressReporter()
  const errors: unknown[] = []
  const samplings: Samplings = new Samplings({
    ...{ db, env, dataFolder: realpathSync(dataFolder()) },
    onChange: () => report(samplings.state),
    onError: (error) => errors.push(error),
  })
  await sweepWorkspaces()
  await begin(samplings)
  // The agents run in groups of their own, which Ctrl+C does not reach.
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(name, () => void samplings.cancel())
  await samplings.settled
  if (errors.length > 0) throw errors[0]
  return samplings.state
}

function exitOf(sampling: Sampling, { problems }: Job): Exit {
  const verdicts = countVerdicts(sampling)
  if (verdicts.fail > 0) return EXIT.failed
  // With only boundary cases there is no verdict, and an agent that measured nothing must still show.
  const isBlank = (agent: AgentId): boolean =>
    sampling.samples.every((each) => each.agent !== agent || each.purpose !== 'test' || isUnmeasured(each))
  const isShort =
    (verdicts.pass === 0 && sampling.halts.length > 0) ||
    agentsOf(sampling).some((agent) => isBlank(agent) || lacksBaseline(sampling, agent))
  return verdicts['not-measured'] > 0 || isShort || problems.length > 0 ? EXIT.notMeasured : EXIT.passed
}

export async function run(given: string, options: RunOptions): Promise<Exit> {
  const folder = await findSkill(given)
  const env = userEnvironment(true)
  let db = (options.resume ?? options.retry) ? openStore() : undefined
  const job = db ? await continuedJob(db, folder, options, env) : await newJob(folder, options, env)
  if (options.dryRun || !job.begin) return dryRun(job, options)

  tell(announce(job))
  const sampling = await sample((db ??= openStore()), env, job.begin).finally(() => db?.close())
  if (!sampling) return EXIT.notMeasured
  if (options.json) printJson({ ...samplingJson(sampling, job.stale), problems: job.problems })
  else printSampling(sampling, job.stale)
  return exitOf(sampling, job)
}
