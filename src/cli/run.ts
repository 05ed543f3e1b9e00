import { realpathSync } from 'node:fs'
import { AGENT_NAMES, type AgentId } from '../domain/model/agent'
import { clip, oneLine } from '../domain/model/words'
import { lacksBaseline } from '../domain/results/baseline'
import { isUnmeasured } from '../domain/results/sample'
import { agentsOf, countVerdicts, type Sampling } from '../domain/results/sampling'
import { sweepWorkspaces } from '../engine/attempts/workspace'
import { dataFolder } from '../engine/paths'
import { userEnvironment } from '../engine/process/environment'
import { Samplings } from '../engine/sampling/samplings'
import { findSkill } from '../engine/skills/discovery'
import type { Db } from '../engine/store/database'
import { counted } from '../messages/amounts'
import { openStore } from './opening'
import { EXIT, print, printJson, tell, type Exit } from './output'
import { attemptsIn, continuedJob, newJob, type Job } from './run-job'
import { runJson } from './run-json'
import type { RunOptions } from './run-options'
import { printSampling, staleWarning } from './run-output'
import { progressReporter } from './run-progress'

function announce(job: Job): string {
  const { slots } = job
  const agents = [...new Set(slots.map(({ agent }) => AGENT_NAMES[agent]))]
  const cases = counted(new Set(slots.map(({ caseId }) => caseId)).size, 'case')
  if (slots.length === 0) return 'There is no attempt to make.'
  const capped = attemptsIn(job) < slots.length ? `, of ${slots.length} planned` : ''
  return `${counted(attemptsIn(job), 'attempt')}${capped}: ${cases} on ${agents.join(', ')}.`
}

function printPlan(job: Job): void {
  const byCase = Map.groupBy(job.slots, ({ caseId }) => caseId)
  for (const { id, prompt, expect } of job.sampling.cases) {
    for (const [agent, { length }] of Map.groupBy(byCase.get(id) ?? [], (slot) => slot.agent))
      print(`${agent.padEnd(9)} ${`${length} ×`.padStart(5)} ${expect.padEnd(12)} ${clip(oneLine(prompt), 90)}`)
  }
  print(`${announce(job)} Nothing was sent.`)
}

async function sample(db: Db, begin: NonNullable<Job['begin']>): Promise<Sampling | null> {
  const report = progressReporter()
  const errors: unknown[] = []
  const samplings: Samplings = new Samplings({
    ...{ db, env: userEnvironment(true), dataFolder: realpathSync(dataFolder()) },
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

function exitOf(sampling: Sampling, { problems, stale }: Job): Exit {
  const verdicts = countVerdicts(sampling)
  if (verdicts.fail > 0) return EXIT.failed
  // With only boundary cases there is no verdict, and an agent that measured nothing must still show.
  const isBlank = (agent: AgentId): boolean =>
    sampling.samples.every((each) => each.agent !== agent || each.purpose !== 'test' || isUnmeasured(each))
  const isShort =
    stale.size > 0 ||
    (verdicts.pass === 0 && sampling.halts.length > 0) ||
    agentsOf(sampling).some((agent) => isBlank(agent) || lacksBaseline(sampling, agent))
  return verdicts['not-measured'] > 0 || isShort || problems.length > 0 ? EXIT.notMeasured : EXIT.passed
}

export async function run(given: string, options: RunOptions): Promise<Exit> {
  const folder = await findSkill(given)
  let db = (options.resume ?? options.retry) ? openStore() : undefined
  const job = db ? await continuedJob(db, folder, options) : await newJob(folder, options)
  if (job.stale.size > 0) tell(staleWarning(job.sampling, job.stale))
  if (options.dryRun || !job.begin) {
    if (options.json) printJson(runJson(job.sampling, job))
    else printPlan(job)
    return job.problems.length > 0 ? EXIT.notMeasured : EXIT.passed
  }

  tell(announce(job))
  const sampling = (await sample((db ??= openStore()), job.begin).finally(() => db?.close())) ?? job.sampling
  if (options.json) printJson(runJson(sampling, job))
  else printSampling(sampling, job.stale)
  return exitOf(sampling, job)
}
