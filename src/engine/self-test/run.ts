import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import type { CliAgentId } from '../../domain/model/agent'
import type { Case } from '../../domain/model/case'
import { DEFAULT_SAMPLING, DEFAULT_SETUP, type AgentChoice } from '../../domain/model/plan'
import { isProblem } from '../../domain/model/problem'
import { linksOf, type Findings, type LinkId, type SelfTest } from '../../domain/model/self-test'
import { problemOf } from '../../messages/problem'
import { adapterOf, programOf, type Adapter } from '../agents'
import { filesOf } from '../agents/channels'
import { versionOf } from '../agents/version'
import type { RunContext } from '../attempts/context'
import { runHeadless } from '../attempts/headless-attempt'
import { openAttempt } from '../attempts/open-attempt'
import { assignmentOf } from '../attempts/planning'
import { PreparedAgent } from '../attempts/prepared-agent'
import { createPlace, removePlace } from '../attempts/workspace'
import { endOf } from '../files/tail'
import { RESOURCES } from '../paths'
import { Guardian } from '../process/guardian'
import { Mask } from '../secrets/mask'
import { secretsOfUser } from '../secrets/sources'
import { secretsIn } from '../secrets/values'
import { readTestable } from '../skills/content'
import { loadAttempt } from '../store/attempts'
import { openDatabase, type Db } from '../store/database'
import { loadRawOutput } from '../store/output'
import { closeDatabase } from '../store/owners'
import { createRun } from '../store/runs'
import { noteSelfTested } from '../store/self-tests'
import { findingsIn, TURN_SECONDS } from './findings'
import { reportOf, type Sent } from './report'

const SKILL = 'skillwalk-self-test'
const LAST_WORDS = 1000

export type Choice = AgentChoice & { readonly agent: CliAgentId }

/**
 * Sends the built-in skill's two prompts through the code of a real headless attempt. They are recorded in a database
 * of their own, which is deleted, so the user's history never has them.
 */
export class SelfTestRun {
  /** Resolves when no process or workspace is left. */
  readonly finished: Promise<void>
  private readonly findings: Findings = {}
  private readonly sent: Sent[] = []
  private readonly mask = new Mask()
  private version: string | null = null
  private settings: unknown
  private promptsSent = 0
  private isOver = false

  /** The signal's reason is the failure that ends an attempt under way. */
  constructor(
    private readonly choice: Choice,
    private readonly context: RunContext,
    private readonly signal: AbortSignal,
  ) {
    this.finished = this.run()
  }

  get state(): SelfTest {
    const { choice, version, promptsSent, isOver } = this
    const links = this.mask.all(linksOf(this.findings))
    const results = links.map(({ result }) => result)
    const ended = results.includes('failed') ? 'failed' : results.includes('not-tried') ? 'cancelled' : 'passed'
    const model = this.sent[0]?.attempt.model ?? choice.model
    return { agent: choice.agent, model, version, result: isOver ? ended : 'running', promptsSent, links }
  }

  async report(): Promise<string> {
    return reportOf(this.state, this.sent, { env: await this.context.env, settings: this.settings })
  }

  private note(findings: Findings): void {
    Object.assign(this.findings, findings)
    this.context.onChange()
  }

  private async run(): Promise<void> {
    const { choice, context, signal } = this
    const env = await context.env
    this.mask.learn(secretsOfUser(env))
    try {
      const program = await programOf(choice.agent, context.db, env, signal)
      this.note({ found: program.path })
      this.version = await versionOf(program, signal)
      const adapter = adapterOf(program, this.version)
      this.note({ version: this.version })
      await this.inOwnStore((db, folder) => this.sendPrompts(adapter, db, folder))
    } catch (error) {
      const open: LinkId[] = ['found', 'version', 'listed']
      const link = open.find((id) => !this.findings[id]) ?? 'evidence'
      if (!signal.aborted) this.findings[link] = problemOf(error)
    }
    this.isOver = true
    const { result, version } = this.state
    try {
      if (version && (result === 'passed' || result === 'failed'))
        noteSelfTested(context.db, choice.agent, { version, result })
    } catch (error) {
      context.onError(error)
    }
    context.onChange()
  }

  /** The skill is copied out, or a .gitignore above Skillwalk's own folder could decide what belongs to it. */
  private async inOwnStore(work: (db: Db, folder: string) => Promise<void>): Promise<void> {
    const place = await createPlace()
    let db: Db | undefined
    try {
      const folder = join(place.workspace, SKILL)
      await cp(join(RESOURCES, 'self-test', SKILL), folder, { recursive: true })
      await work((db = openDatabase(join(place.scratch, 'data'))), folder)
    } finally {
      if (db) closeDatabase(db)
      await removePlace(place)
    }
  }

  private async sendPrompts(adapter: Adapter, db: Db, folder: string): Promise<void> {
    const { choice, signal } = this
    const testable = await readTestable(folder)
    const { cases } = testable.skill
    const sampling = { ...DEFAULT_SAMPLING, samples: 1 }
    const chosen = { agents: [choice], setup: DEFAULT_SETUP, runsAhead: false, sampling }
    const assignment = await assignmentOf(db, testable, chosen)
    const runId = createRun(db, { ...assignment, label: null }, cases)
    const prepared = await PreparedAgent.prepareWith(adapter, choice, assignment, { ...this.context, db }, signal)
    this.mask.learn(secretsIn((this.settings = prepared.driver.settings)))
    this.note({ listed: SKILL })
    for (const each of cases) {
      signal.throwIfAborted()
      this.promptsSent += 1
      this.note({})
      const sent = await this.send(prepared, db, runId, each)
      signal.throwIfAborted()
      const [first = sent] = this.sent
      this.sent.push(sent)
      this.note(findingsIn(first.attempt, first === sent ? undefined : sent.attempt))
      // A second prompt would be spent for nothing.
      if (Object.values(this.findings).some(isProblem)) return
    }
  }

  private async send(prepared: PreparedAgent, db: Db, runId: string, snapshot: Case): Promise<Sent> {
    const guardian = new Guardian()
    const options = { cli: prepared.cli, guardian, signal: this.signal, seconds: TURN_SECONDS, endsAtLoad: false }
    const order = { runId, case: snapshot, purpose: 'test', sample: 1 } as const
    let stderr = ''
    try {
      const { recorder, started } = await openAttempt(prepared, order, 'headless', {}, (recorder, launch) =>
        runHeadless({ ...options, case: recorder.case, recorder, launch })
          .then(() => void (stderr = endOf(filesOf(recorder.skill).stderr, LAST_WORDS)))
          .finally(() => removePlace(recorder.skill)),
      )
      await started
      return { attempt: loadAttempt(db, recorder.id), output: loadRawOutput(db, recorder.id), stderr }
    } finally {
      await guardian.dismiss()
    }
  }
}
