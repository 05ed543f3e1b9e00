import { realpathSync } from 'node:fs'
import type { Digesting, EngineState } from '../../domain/contract'
import { eventsOf } from '../../domain/model/evidence'
import { isUnderWay } from '../../domain/model/library'
import type { Problem } from '../../domain/model/problem'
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
import { identify } from '../skills/identity'
import { noteDamage } from '../store/damage'
import { runOfAttempt } from '../store/attempts'
import { openDatabase, type Db } from '../store/database'
import { recentFolders } from '../store/folders'
import { maskOf } from '../store/masking'
import { closeDatabase } from '../store/owners'
import { lastReviewed } from '../store/runs'
import { Runner } from '../walkthrough/runner'
import type { Workbench } from '../walkthrough/walkthrough'
import { Changes } from './changes'
import { Judgings } from './judgings'
import { OpenFolders } from './open-folders'
import { OpenRuns } from './open-runs'
import { Publisher } from './publisher'
import { Routings } from './routings'
import { statePartsOf } from './state-parts'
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

/** Connects the engine's parts, makes their changes one at a time, and closes them. */
export class Engine {
  readonly db: Db
  readonly windows = new Windows()
  readonly opened: OpenFolders
  readonly runs: OpenRuns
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
    walking: () => this.runs.walking,
    start: (choices) => this.runs.startWalkthrough(choices),
    move: (work) => void this.move(work).catch(this.report),
    backToBoard: () => this.opened.backToLibrary(),
    onChange: () => this.publisher.soon('libraryWalk'),
  })
  readonly librarySampling: LibrarySampling
  readonly context: Omit<RunContext, 'onChange'>
  /** Resolves to why the folder given at launch did not open, if so. */
  readonly launched: Promise<Problem | null>
  readonly checks: CheckContext
  digesting: Digesting | null = null
  private readonly publisher: Publisher
  private readonly changes: Changes
  private readonly swept: Promise<void>
  private closing: Promise<void> | null = null

  constructor(readonly options: EngineOptions) {
    const { env } = options
    this.db = openDatabase(options.dataFolder)
    closeAbandonedAttempts(this.db)
    void env.then((variables) => maskOf(this.db).learn(secretsOfUser(variables)))
    this.files = new ServedFiles(this.db)
    this.checks = { parsers: new Parsers(env), reviewed: () => lastReviewed(this.db) }
    this.publisher = new Publisher(this.windows, statePartsOf(this, options.label ?? null))
    this.changes = new Changes(() => this.publisher.now('home', 'skill', 'zip', 'walk', 'activity'), this.report)
    this.opened = new OpenFolders({
      ...{ db: this.db, env, checks: this.checks, publisher: this.publisher },
      dataFolder: options.dataFolder,
      onOpened: (folder) => this.runs.openLatest(folder),
      onClosing: () =>
        Promise.all([
          this.runs.closeAll(),
          // Drafting goes on, and its drafts wait for their skill.
          (this.closing || this.questions.state?.topic !== 'cases') && this.questions.cancel(),
        ]),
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
        const run = this.runs.walking?.held.run
        if (run && run.id === runOfAttempt(this.db, attemptId)) this.judgings.follow(run, attemptId)
      },
      onEvidence: (attemptId, events) => {
        this.runs.walking?.held.touch(attemptId)
        this.windows.tell((window) => window.evidenceAdded(attemptId, events))
        if (eventsOf(events, 'turn-ended').some(({ failure }) => failure?.cause === 'unavailable'))
          this.changes.addAfter(AGAIN_AFTER_MS, () => this.runs.walking?.tryAgain(attemptId))
      },
    })
    this.runs = new OpenRuns(this, env, options.label ?? null)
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

  get state(): EngineState {
    this.runs.walking?.held.forget()
    return this.publisher.whole()
  }

  /** It may write anything, so the open walkthrough is loaded again after it: once, for the windows. */
  change(work: () => unknown): Promise<void> {
    return this.changes.add(async () => {
      try {
        await work()
      } finally {
        this.runs.walking?.held.forget()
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
    if (this.closing || !this.runs.walking?.held.run.plan.runsAhead) return
    this.changes.addAfter(AHEAD_AFTER_MS, () => this.runs.walking?.runAhead())
  }

  get bench(): Workbench & { readonly background: Background } {
    if (this.opened.current) return { db: this.db, runner: this.runner, ...this.opened.current }
    throw refusal('bench.no-skill')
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

  /** After a review or a ruling was written outside the walkthrough's own steps. */
  reviewed(attemptId: string): void {
    this.samplings.reread(attemptId)
    this.runs.walking?.held.touch(attemptId)
    // A tester gets their id with their first review.
    this.publisher.later('home', 'sampling', 'walk')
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
