import { realpathSync } from 'node:fs'
import type { EngineState, Home, Walk } from '../domain/contract'
import { problemOf, Refusal, type Problem } from '../domain/problem'
import type { AgentId } from '../domain/run'
import type { Environment } from './environment'
import { ABANDONED } from './runs/failures'
import { closeAbandonedAttempts } from './runs/recovery'
import { Runner } from './runs/runner'
import { Walkthrough, type Workbench } from './runs/walkthrough'
import { sweepWorkspaces } from './runs/workspace'
import { findSkill } from './skills/discovery'
import { listExamples } from './skills/examples'
import { inspectSkill } from './skills/inspect'
import { WatchedSkill } from './skills/watched-skill'
import { openDatabase, type Db } from './store/database'
import { isTrusted, recentFolders, rememberFolder } from './store/folders'
import { earlierScores, listRuns } from './store/runs'
import { testerName } from './store/settings'
import { Windows } from './windows'

export interface EngineOptions {
  readonly dataFolder: string
  readonly env: Promise<Environment>
  /** The skill to open at once. By default the last one opens if its walkthrough is unfinished. */
  readonly folder?: string | undefined
  readonly label?: string | undefined
}

/** What is open now: one skill, and at most one of its runs. */
export class Engine {
  readonly db: Db
  readonly windows = new Windows()
  readonly runner: Runner
  /** Resolves to why the folder given at launch did not open, if so. */
  readonly launched: Promise<Problem | null>
  private readonly examples = listExamples()
  private readonly swept: Promise<void>
  private skill: WatchedSkill | null = null
  private openWalkthrough: Walkthrough | null = null
  private queue: Promise<unknown> = Promise.resolve()
  private isPublishing = false
  private closing: Promise<void> | null = null

  constructor(readonly options: EngineOptions) {
    const { env } = options
    this.db = openDatabase(options.dataFolder)
    closeAbandonedAttempts(this.db)
    this.runner = new Runner({
      ...{ db: this.db, dataFolder: realpathSync(options.dataFolder), env, screen: this.windows },
      onChange: () => this.publish(),
      onEvidence: (attemptId, events) => this.windows.tell((window) => window.evidenceAdded(attemptId, events)),
      onError: (error) => this.report(error),
    })
    this.swept = sweepWorkspaces().catch((error: unknown) => this.report(error))
    const [last] = recentFolders(this.db)
    const folder = options.folder ?? (last?.unfinished ? last.folder : null)
    this.launched = folder
      ? this.change(() => this.openSkill(folder)).then(() => null, problemOf)
      : Promise.resolve(null)
  }

  private report(error: unknown): void {
    this.windows.tell((window) => window.problemOccurred(problemOf(error)))
  }

  get state(): EngineState {
    const { db, examples } = this
    const home: Home = {
      tester: testerName(db),
      label: this.options.label ?? null,
      recent: recentFolders(db),
      examples,
    }
    const open = this.skill?.inspection.skill
    const run = this.openWalkthrough?.load()
    const walk: Walk | null = run ? { run, earlierScores: earlierScores(db, run) } : null
    return {
      home,
      skill: open ? { ...open, trusted: isTrusted(db, open.folder) } : null,
      walk,
      activity: this.runner.activity,
    }
  }

  private publishNow(): void {
    this.isPublishing = false
    if (this.closing) return
    const { state } = this
    this.windows.tell((window) => window.stateChanged(state))
  }

  /** Changes that come together are sent as one. */
  private publish(): void {
    if (this.isPublishing) return
    this.isPublishing = true
    setImmediate(() => this.isPublishing && this.publishNow())
  }

  /** Changes run one after another, so that two quick keys cannot start two agents. Windows hear before the caller. */
  change(work: () => unknown): Promise<void> {
    const done = this.queue.then(async () => {
      try {
        if (!this.closing) await work()
      } finally {
        this.publishNow()
      }
    })
    this.queue = done.catch(() => undefined)
    return done
  }

  get bench(): Workbench {
    if (this.skill) return { db: this.db, runner: this.runner, skill: this.skill }
    throw new Refusal('No skill is open.', 'Open a skill folder first.')
  }

  get walkthrough(): Walkthrough {
    if (this.openWalkthrough) return this.openWalkthrough
    throw new Refusal('No walkthrough is open.', 'Start one, or open one from History.')
  }

  async openSkill(path: string): Promise<void> {
    const inspection = await inspectSkill(await findSkill(path))
    const { folder, name } = inspection.skill
    if (folder === this.skill?.inspection.skill.folder) return
    await this.closeSkill()
    rememberFolder(this.db, folder, name)
    this.skill = new WatchedSkill(
      inspection,
      () => this.publish(),
      (error) => this.report(error),
    )
    const latest = listRuns(this.db, inspection.skill).find((run) => run.folder === folder)
    const walkthrough = latest && new Walkthrough(latest.id, this.bench)
    if (walkthrough?.load().finishedAt === null) this.openWalkthrough = walkthrough
  }

  async closeSkill(): Promise<void> {
    this.closeRun()
    const { skill } = this
    this.skill = null
    await skill?.close()
  }

  openRun(id: string): void {
    if (id === this.openWalkthrough?.id) return
    const walkthrough = new Walkthrough(id, this.bench)
    const { finishedAt } = walkthrough.load()
    this.closeRun()
    if (finishedAt) walkthrough.show(null)
    this.openWalkthrough = walkthrough
  }

  closeRun(): void {
    this.runner.release()
    this.openWalkthrough = null
  }

  async startWalkthrough(agent: AgentId): Promise<void> {
    this.closeRun()
    this.openWalkthrough = await Walkthrough.create(this.bench, agent, this.options.label ?? null)
    await this.openWalkthrough?.advance(null)
  }

  /** Resolves when no agent, workspace or watcher is left. */
  close(): Promise<void> {
    this.closing ??= (async () => {
      this.runner.cancelPreparing()
      await this.queue
      this.runner.release(ABANDONED)
      await Promise.all([this.closeSkill(), this.runner.settled(), this.swept])
      this.db.close()
    })()
    return this.closing
  }
}
