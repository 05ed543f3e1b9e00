import { realpathSync } from 'node:fs'
import type { Digesting, EngineState, Home, Walk } from '../../domain/contract'
import { eventsOf } from '../../domain/model/evidence'
import { parseJson } from '../../domain/model/json'
import { isUnderWay } from '../../domain/model/library'
import type { Problem } from '../../domain/model/problem'
import { CONFINED, NO_SCRIPTS_RUN } from '../../domain/model/scripts'
import { problemOf, refusal } from '../../messages/problem'
import { installer } from '../agents/installer'
import type { RunContext } from '../attempts/context'
import { ABANDONED } from '../attempts/failures'
import { Questions } from '../attempts/question'
import { closeAbandonedAttempts } from '../attempts/recovery'
import { sweepWorkspaces } from '../attempts/workspace'
import { LibrarySampling } from '../board/library-sampling'
import { LibraryWalk } from '../board/library-walk'
import type { CheckContext } from '../checks'
import { Parsers } from '../checks/syntax'
import { ServedFiles } from '../delivery/served'
import type { Environment } from '../process/environment'
import { gatherFacts } from '../release'
import type { OnDigesting } from '../release/digesting'
import type { Gathered } from '../release/gathered'
import { viewOf } from '../release/view'
import { Samplings } from '../sampling/samplings'
import type { Background } from '../scripts/background'
import { secretsOfUser } from '../secrets/sources'
import { SelfTests } from '../self-test'
import { listExamples } from '../skills/examples'
import { identify } from '../skills/identity'
import { noteDamage } from '../store/damage'
import { runOfAttempt } from '../store/attempts'
import { openDatabase, type Db } from '../store/database'
import { recentFolders } from '../store/folders'
import { customToStore, maskOf } from '../store/masking'
import { closeDatabase } from '../store/owners'
import { earlierScores, lastReviewed, latestRun, listRuns } from '../store/runs'
import { loadSelfTested } from '../store/self-tests'
import { getSetting, setSetting, testerName } from '../store/settings'
import { Runner } from '../walkthrough/runner'
import { Walkthrough, type WalkChoices, type Workbench } from '../walkthrough/walkthrough'
import { Changes } from './changes'
import { Judgings } from './judgings'
import { OpenFolders } from './open-folders'
import { Publisher } from './publisher'
import { Routings } from './routings'
import { Windows } from './windows'

export interface EngineOptions {
  readonly dataFolder: string
  readonly env: Promise<Environment>
  /** The skill or library to open at once. By default the last skill opens if its walkthrough is unfinished. */
  readonly folder?: string | undefined
  readonly label?: string | undefined
}

/** Starting an agent takes a processor, which the window needs first to draw the case at hand. */
const AHEAD_AFTER_MS = 200
const AGAIN_AFTER_MS = 3000

/** Connects the engine's parts, and keeps at most one walkthrough and one sampling of the open skill. */
export class Engine {
  readonly db: Db
  readonly windows = new Windows()
  readonly opened: OpenFolders
  readonly runner: Runner
  readonly samplings: Samplings
  /** Candidate descriptions, which are sampled beside whatever else is. */
  readonly trials: Samplings
  readonly routings: Routings
  readonly selfTests: SelfTests
  readonly judgings: Judgings
  readonly files: ServedFiles
  readonly questions = new Questions(() => this.publisher.now('asking'))
  readonly libraryWalk = new LibraryWalk({
    open: (folder) => this.opened.openFolder(folder).then(async () => viewOf(this.db, await this.gather())),
    walking: () => this.openWalkthrough,
    start: (choices) => this.startWalkthrough(choices),
    move: (work) => void this.move(work).catch(this.report),
    backToBoard: () => this.opened.backToLibrary(),
    onChange: () => this.publisher.soon('libraryWalk'),
  })
  readonly librarySampling: LibrarySampling
  readonly context: Omit<RunContext, 'onChange'>
  /** Resolves to why the folder given at launch did not open, if so. */
  readonly launched: Promise<Problem | null>
  private readonly examples = listExamples()
  readonly checks: CheckContext
  private readonly publisher: Publisher
  private readonly changes: Changes
  private readonly swept: Promise<void>
  private digesting: Digesting | null = null
  private openWalkthrough: Walkthrough | null = null
  private closing: Promise<void> | null = null

  constructor(readonly options: EngineOptions) {
    const { env } = options
    this.db = openDatabase(options.dataFolder)
    closeAbandonedAttempts(this.db)
    void env.then((variables) => maskOf(this.db).learn(secretsOfUser(variables)))
    this.files = new ServedFiles(this.db)
    this.checks = { parsers: new Parsers(env), reviewed: () => lastReviewed(this.db) }
    this.publisher = new Publisher(this.windows, this.parts)
    this.changes = new Changes(() => this.publisher.now('home', 'skill', 'zip', 'walk', 'activity'), this.report)
    this.opened = new OpenFolders({
      ...{ db: this.db, env, checks: this.checks, publisher: this.publisher },
      dataFolder: options.dataFolder,
      onOpened: (folder) => this.openLatestRuns(folder),
      onClosing: () => this.closeAllRuns(),
      isLibraryRunning: () => isUnderWay(this.librarySampling.state) || Boolean(this.routings.run?.progress),
      onLibraryClosing: () => {
        this.libraryWalk.forget()
        return Promise.all([this.librarySampling.forget(), this.routings.closeLibrary()])
      },
      onError: this.report,
    })
    const context = { db: this.db, dataFolder: realpathSync.native(options.dataFolder), env, onError: this.report }
    this.context = context
    this.samplings = new Samplings({ ...context, onChange: () => this.publisher.later('sampling') })
    this.trials = new Samplings({ ...context, onChange: () => this.publisher.later('trial') })
    this.librarySampling = new LibrarySampling({
      ...{ ...context, checks: this.checks, label: options.label ?? null },
      onChange: () => this.publisher.later('librarySampling'),
    })
    this.routings = new Routings(context, options.label ?? null, (part) => this.publisher.later(part))
    this.selfTests = new SelfTests({ ...context, onChange: () => this.publisher.soon('selfTest', 'home') })
    this.judgings = new Judgings(context, (ruledId) => {
      if (ruledId && runOfAttempt(this.db, ruledId)) this.reviewed(ruledId)
      this.publisher.later('judgings')
    })
    this.runner = new Runner({
      ...{ ...context, screen: this.windows },
      onChange: () => this.publisher.soon('walk', 'activity'),
      onSettled: (attemptId) => {
        const run = this.openWalkthrough?.held.run
        if (run && run.id === runOfAttempt(this.db, attemptId)) this.judgings.follow(run, attemptId)
      },
      onEvidence: (attemptId, events) => {
        this.openWalkthrough?.held.touch(attemptId)
        this.windows.tell((window) => window.evidenceAdded(attemptId, events))
        if (eventsOf(events, 'turn-ended').some(({ failure }) => failure?.cause === 'unavailable'))
          this.changes.addAfter(AGAIN_AFTER_MS, () => this.openWalkthrough?.tryAgain(attemptId))
      },
    })
    installer.on('change', this.onInstalling)
    this.swept = sweepWorkspaces().catch(this.report)
    const [last] = recentFolders(this.db)
    const folder = options.folder ?? (last?.unfinished ? last.folder : null)
    this.launched = folder
      ? this.change(() => this.opened.openFolder(folder)).then(
          () => null,
          (error: unknown) => (noteDamage(error, options.dataFolder), problemOf(error)),
        )
      : Promise.resolve(null)
  }

  private readonly report = (error: unknown): void => {
    noteDamage(error, this.options.dataFolder)
    this.windows.tell((window) => window.problemOccurred(problemOf(error)))
  }

  private readonly onInstalling = (): void => this.publisher.now('installing')

  /** How to get each part of the state, so that a change to one need not load the others. */
  private readonly parts: { [Part in keyof EngineState]: () => EngineState[Part] } = {
    home: (): Home => ({
      tester: testerName(this.db),
      testerId: getSetting(this.db, 'tester-id'),
      label: this.options.label ?? null,
      recent: recentFolders(this.db),
      custom: parseJson(getSetting(this.db, 'custom-agent') ?? '') as Home['custom'],
      selfTested: loadSelfTested(this.db),
      examples: this.examples,
    }),
    asking: () => this.questions.state,
    judgings: () => this.judgings.state,
    installing: () => installer.state,
    digesting: () => this.digesting,
    library: () => this.opened.libraryState,
    libraryWalk: () => this.libraryWalk.state,
    librarySampling: () => this.librarySampling.state,
    skill: () => this.opened.skillState,
    zip: () => this.opened.zipState,
    scripts: () => this.opened.current?.background.report ?? NO_SCRIPTS_RUN,
    scriptAccess: () => this.opened.current?.background.access ?? CONFINED,
    requirements: () => this.opened.current?.background.requirements ?? [],
    walk: (): Walk | null => {
      const run = this.openWalkthrough?.held.run
      return run ? { run, earlierScores: earlierScores(this.db, run) } : null
    },
    activity: () => this.runner.activity,
    sampling: () => this.samplings.state,
    trial: () => this.trials.state,
    routing: () => this.routings.run,
    improvement: () => this.routings.improvement,
    contest: () => this.routings.contest,
    selfTest: () => this.selfTests.state,
  }

  get state(): EngineState {
    this.openWalkthrough?.held.forget()
    return this.publisher.whole()
  }

  /** It may write anything, so the open walkthrough is loaded again after it: once, for the windows. */
  change(work: () => unknown): Promise<void> {
    return this.changes.add(async () => {
      try {
        await work()
      } finally {
        this.openWalkthrough?.held.forget()
        this.libraryWalk.follow()
        this.librarySampling.follow()
      }
    })
  }

  /** A change to the open sampling. Its state is large, so no other change sends it. */
  changeSampling(work: () => unknown): Promise<void> {
    return this.change(work).finally(() => this.publisher.now('sampling', 'trial'))
  }

  /** A change that may bring another case on screen. */
  async move(work: () => unknown): Promise<void> {
    await this.change(work)
    if (this.closing || !this.openWalkthrough?.held.run.plan.runsAhead) return
    this.changes.addAfter(AHEAD_AFTER_MS, () => this.openWalkthrough?.runAhead())
  }

  get bench(): Workbench & { readonly background: Background } {
    if (this.opened.current) return { db: this.db, runner: this.runner, ...this.opened.current }
    throw refusal('bench.no-skill')
  }

  get walkthrough(): Walkthrough {
    if (this.openWalkthrough) return this.openWalkthrough
    throw refusal('bench.no-walkthrough')
  }

  /** The skill's latest sampling and walkthrough open with it. */
  private async openLatestRuns(folder: string): Promise<void> {
    const sampling = latestRun(this.db, folder, 'sampling')
    if (sampling) await this.samplings.open(sampling, folder)
    const latest = latestRun(this.db, folder, 'walkthrough')
    if (latest) this.openWalkthroughOf(latest)
  }

  private closeAllRuns(): Promise<unknown> {
    this.closeRun()
    return Promise.all([
      this.samplings.close(),
      this.trials.close(),
      this.routings.closeSkill(),
      this.judgings.cancel(),
      // Drafting goes on, and its drafts wait for their skill.
      (this.closing || this.questions.state?.topic !== 'cases') && this.questions.cancel(),
    ])
  }

  async openRun(id: string): Promise<void> {
    const { skill } = this.bench.skill.inspection
    const run = listRuns(this.db, this.skillId).find((each) => each.id === id)
    if (this.trials.state?.progress && this.trials.state.id === id) throw refusal('new-description.in-progress')
    // It could be resumed from there, while it is still being made.
    if (run?.isAside && !run.finishedAt) this.routings.assertIdle()
    if (run?.kind === 'sampling') return this.samplings.open(id, skill.folder)
    if (id !== this.openWalkthrough?.id) this.openWalkthroughOf(id)
  }

  /** One that is finished opens at its summary, where no key starts an attempt. */
  private openWalkthroughOf(id: string): void {
    const walkthrough = new Walkthrough(id, this.bench)
    const { finishedAt, currentCaseId } = walkthrough.held.run
    this.closeRun()
    if (finishedAt && currentCaseId) walkthrough.show(null)
    this.openWalkthrough = walkthrough
  }

  closeRun(): void {
    this.runner.release()
    this.openWalkthrough = null
  }

  /** Closes those of these runs that are open and at rest, before they are deleted. */
  async letGo(ids: readonly string[]): Promise<void> {
    if (ids.includes(this.openWalkthrough?.id ?? '')) this.closeRun()
    await Promise.all(ids.map((id) => this.judgings.cancel(id)))
    const idle = [this.samplings, this.trials].filter(({ state }) => state && !state.progress && ids.includes(state.id))
    await Promise.all([this.runner.settled(), ...idle.map((each) => each.close())])
  }

  get skillId(): string {
    return identify(this.db, this.bench.skill.inspection.skill)
  }

  readonly onDigesting: OnDigesting = (progress) => {
    this.digesting = progress
    this.publisher.soon('digesting')
  }

  /** Everything that the release check needs. */
  gather(): Promise<Gathered> {
    const {
      skill,
      background: { requirements, report },
    } = this.bench
    return gatherFacts(this.db, {
      inspection: skill.inspection,
      requirements,
      areScriptsRunning: report.state === 'running',
      onDigesting: this.onDigesting,
    })
  }

  /** The open walkthrough, for a change that does not need one. */
  get walking(): Walkthrough | null {
    return this.openWalkthrough
  }

  /** After a review or a ruling was written outside the walkthrough's own steps. */
  reviewed(attemptId: string): void {
    this.samplings.reread(attemptId)
    this.openWalkthrough?.held.touch(attemptId)
    // A tester gets their id with their first review.
    this.publisher.later('home', 'sampling', 'walk')
  }

  async startWalkthrough(choices: WalkChoices): Promise<void> {
    const { agent } = choices
    this.closeRun()
    maskOf(this.db).learn(secretsOfUser(await this.options.env))
    if (agent.custom) setSetting(this.db, 'custom-agent', JSON.stringify(customToStore(this.db, agent.custom)))
    this.openWalkthrough = await Walkthrough.create(this.bench, choices, this.options.label ?? null)
    await this.openWalkthrough?.advance(null)
  }

  /** Resolves when no agent, script, workspace or watcher is left. */
  close(): Promise<void> {
    this.closing ??= (async () => {
      this.publisher.close()
      installer.off('change', this.onInstalling)
      this.libraryWalk.stop()
      this.runner.cancelPreparing()
      await this.changes.close()
      this.runner.release(ABANDONED)
      await Promise.all([
        this.opened.closeSkill(),
        this.opened.closeLibrary(),
        this.runner.settled(),
        this.selfTests.cancel(),
        this.swept,
      ])
      this.checks.parsers.close()
      closeDatabase(this.db)
    })()
    return this.closing
  }
}
