import { refusal } from '../../messages/problem'
import type { Environment } from '../process/environment'
import type { Samplings } from '../sampling/samplings'
import { secretsOfUser } from '../secrets/sources'
import type { Db } from '../store/database'
import { customToStore, maskOf } from '../store/masking'
import { latestRun, listRuns } from '../store/runs'
import { setSetting } from '../store/settings'
import type { Runner } from '../walkthrough/runner'
import { Walkthrough, type WalkChoices, type Workbench } from '../walkthrough/walkthrough'
import type { Judgings } from './judgings'
import type { Routings } from './routings'

interface Host {
  readonly db: Db
  readonly runner: Runner
  readonly samplings: Samplings
  readonly trials: Samplings
  readonly routings: Routings
  readonly judgings: Judgings
  /** This and `skillId` throw a Refusal while no skill is open. */
  readonly bench: Workbench
  readonly skillId: string
}

/** Opens and closes the open skill's runs: at most one walkthrough and one sampling. */
export class OpenRuns {
  private current: Walkthrough | null = null

  constructor(
    private readonly host: Host,
    private readonly env: Promise<Environment>,
    private readonly label: string | null,
  ) {}

  get walkthrough(): Walkthrough {
    if (this.current) return this.current
    throw refusal('bench.no-walkthrough')
  }

  /** The open walkthrough, for a change that does not need one. */
  get walking(): Walkthrough | null {
    return this.current
  }

  /** The skill's latest sampling and walkthrough open with it. */
  async openLatest(folder: string): Promise<void> {
    const { db, samplings } = this.host
    const sampling = latestRun(db, folder, 'sampling')
    if (sampling) await samplings.open(sampling, folder)
    const latest = latestRun(db, folder, 'walkthrough')
    if (latest) this.openWalkthroughOf(latest)
  }

  closeAll(): Promise<unknown> {
    const { samplings, trials, routings, judgings } = this.host
    this.closeWalkthrough()
    return Promise.all([samplings.close(), trials.close(), routings.closeSkill(), judgings.cancel()])
  }

  async open(id: string): Promise<void> {
    const { db, samplings, trials, routings } = this.host
    const { skill } = this.host.bench.skill.inspection
    const run = listRuns(db, this.host.skillId).find((each) => each.id === id)
    if (trials.state?.progress && trials.state.id === id) throw refusal('new-description.in-progress')
    // It could be resumed from there, while it is still being made.
    if (run?.isAside && !run.finishedAt) routings.assertIdle()
    if (run?.kind === 'sampling') return samplings.open(id, skill.folder)
    if (id !== this.current?.id) this.openWalkthroughOf(id)
  }

  /** One that is finished opens at its summary, where no key starts an attempt. */
  private openWalkthroughOf(id: string): void {
    const walkthrough = new Walkthrough(id, this.host.bench)
    const { finishedAt, currentCaseId } = walkthrough.held.run
    this.closeWalkthrough()
    if (finishedAt && currentCaseId) walkthrough.show(null)
    this.current = walkthrough
  }

  closeWalkthrough(): void {
    this.host.runner.release()
    this.current = null
  }

  /** Closes those of these runs that are open and at rest, before they are deleted. */
  async letGo(ids: readonly string[]): Promise<void> {
    const { runner, samplings, trials, judgings } = this.host
    if (ids.includes(this.current?.id ?? '')) this.closeWalkthrough()
    await Promise.all(ids.map((id) => judgings.cancel(id)))
    const idle = [samplings, trials].filter(({ state }) => state && !state.progress && ids.includes(state.id))
    await Promise.all([runner.settled(), ...idle.map((each) => each.close())])
  }

  async startWalkthrough(choices: WalkChoices): Promise<void> {
    const { db } = this.host
    const { agent } = choices
    this.closeWalkthrough()
    maskOf(db).learn(secretsOfUser(await this.env))
    if (agent.custom) setSetting(db, 'custom-agent', JSON.stringify(customToStore(db, agent.custom)))
    this.current = await Walkthrough.create(this.host.bench, choices, this.label)
    await this.current?.advance(null)
  }
}
