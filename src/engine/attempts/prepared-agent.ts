import { basename, dirname, join } from 'node:path'
import { isStatedFor } from '../../domain/model/agent'
import type { Case } from '../../domain/model/case'
import { isUnanswerable, needsQuestionTool } from '../../domain/model/dialogue'
import type { Evidence, Failure } from '../../domain/model/evidence'
import { mockedServers } from '../../domain/model/mocks'
import { keyOf } from '../../domain/model/key'
import type { AgentChoice, Plan } from '../../domain/model/plan'
import type { Attempt } from '../../domain/model/run'
import { hiddenServers, type Setup } from '../../domain/model/setup'
import { withoutControls } from '../../domain/model/words'
import { problem } from '../../messages/phrase'
import { problemOf, Refusal, refusal } from '../../messages/problem'
import { findAdapter, type Adapter } from '../agents'
import type { Agent, Cli, Driver, Launch, Request } from '../agents/agent'
import { lacksProgram, readMcpFile } from '../agents/mcp'
import { withoutMocked } from '../agents/mocked'
import { noteBefore } from '../delivery/untouched'
import { startMocks } from '../mocks/running'
import { learnSetup, secretsOfUser } from '../secrets/sources'
import { secretsIn, secretsInFile } from '../secrets/values'
import { createAttempt } from '../store/attempts'
import { writeInPassing } from '../store/database'
import { caseToStore, maskOf } from '../store/masking'
import { loadRevisionFiles } from '../store/revisions'
import { commandNameIn } from '../workspaces/around'
import { Furnisher } from '../workspaces/furnisher'
import { withoutUsersGit } from '../workspaces/git'
import { Answering } from './answering'
import type { RunContext } from './context'
import { CANCELLED, notStarted } from './failures'
import { Lender } from './lending'
import { findOriginalCase, lostCase, originalChoice, originalFile, originalRule } from './originals'
import type { Assignment } from './planning'
import { standsAlone } from './probes'
import { askModel } from './question'
import { Recorder, type Listener, type Terms } from './recorder'
import { replyTestsOf } from './reply-tests'
import { playUser, type Playing } from './simulated-user'
import { copiesIn, stage, type Copy, type Staged, type Staging } from './staging'
import { Turns } from './turns'
import { removePlace, workspaceParent } from './workspace'

/** One attempt that is to be made. */
export interface Order extends Pick<Attempt, 'purpose'>, Partial<Pick<Attempt, 'sample'>>, Pick<Request, 'grants'> {
  readonly runId: string
  readonly case: Case
  /** Ends its set-up command. Without it, the signal that the agent was prepared with does. */
  readonly signal?: AbortSignal | undefined
}

/** Live, the tester answers the agent's own questions, whatever the target allows headless. */
function allowsCommandsIn({ sampling, setup }: Plan): boolean {
  return sampling !== null && setup.allowsCommands
}

function notListed({ name }: Cli, skillName: string, { lists, complaint }: Driver): Refusal {
  if (complaint) return new Refusal(complaint)
  return lists === 'none'
    ? refusal('planning.not-listed', { name, skill: skillName })
    : refusal('planning.other-copy', { name, skill: skillName })
}

function stagingOf({ db }: RunContext, { skillName, folder, revision, plan }: Assignment): Staging {
  const filesOf = (sourceFolder: string, id: string): Copy['files'] =>
    loadRevisionFiles(db, id).map((file) => ({
      ...file,
      content: originalFile(db, join(sourceFolder, file.path), file.hash, file.content),
    }))
  const copy = (name: string, sourceFolder: string, id: string): Copy => {
    const files = filesOf(sourceFolder, id)
    return { name, files, lender: new Lender(sourceFolder, files) }
  }
  const restOfLibrary = (id: string): Copy[] =>
    [...copiesIn(filesOf(dirname(folder), id))]
      .filter(([name]) => name.toLowerCase() !== skillName.toLowerCase())
      .map(([name, files]) => ({ name, files, isListedOnly: true }))
  return {
    skill: copy(skillName, folder, revision.id),
    beside: plan.neighbours.flatMap(({ name, revisionId, isLibrary }, index) =>
      isLibrary ? restOfLibrary(revisionId) : copy(name, plan.setup.neighbours[index] ?? '', revisionId),
    ),
    rule: originalRule(db, plan.setup, plan.pins),
  }
}

/** An agent that is known to offer one revision in one set-up, and that opens attempts on it. */
export class PreparedAgent {
  isNextReady = false
  readonly setup: Setup
  private spare: Promise<Staged> | null = null

  private constructor(
    readonly agent: Agent,
    readonly cli: Cli,
    readonly driver: Driver,
    readonly assignment: Assignment,
    /** The MCP servers that the skill requires, and that this set-up lacks or is known not to start. */
    readonly lackedServers: readonly string[],
    private readonly choice: AgentChoice,
    private readonly staging: Staging,
    readonly furnisher: Furnisher,
    private readonly context: RunContext,
  ) {
    const { kind, rule, sendsDescriptions, allowsUnconfined } = assignment.plan.setup
    const allowsCommands = allowsCommandsIn(assignment.plan)
    const { mcpServers, userSkills, notHidden } = driver
    this.setup = {
      ...{ kind, rule, sendsDescriptions, allowsCommands, allowsUnconfined, mcpServers, userSkills, notHidden },
      ...{ neighbours: assignment.plan.neighbours, usesCopies: false },
    }
  }

  /** Those of them that no case has a mock of. */
  get hiddenServers(): string[] {
    return hiddenServers(this.lackedServers, this.assignment.plan.mocked?.inSome ?? [])
  }

  hiddenFrom(each: Case): string[] {
    return hiddenServers(this.lackedServers, mockedServers(each))
  }

  /** Makes no model call. */
  static async prepare(
    choice: AgentChoice,
    assignment: Assignment,
    context: RunContext,
    signal: AbortSignal,
  ): Promise<PreparedAgent> {
    // Before the wait for the agent's version, in which the skill's folder may go.
    const staging = stagingOf(context, assignment)
    const find = async (): Promise<Adapter> =>
      findAdapter(originalChoice(context.db, choice), context.db, await context.env, signal)
    const adapter = await (context.probes?.adapter(choice.agent, find) ?? find())
    return PreparedAgent.prepareWith(adapter, choice, assignment, context, signal, staging)
  }

  /** The same, for a CLI that has been found already. */
  static async prepareWith(
    { agent, cli }: Adapter,
    choice: AgentChoice,
    assignment: Assignment,
    context: RunContext,
    signal: AbortSignal,
    staging = stagingOf(context, assignment),
  ): Promise<PreparedAgent> {
    const { skillName, plan } = assignment
    const { db } = context
    const mask = maskOf(db).learn(secretsOfUser(cli.env))
    learnSetup(mask, assignment.folder, plan.setup)
    const { requiredServers } = plan
    const allowsCommands = allowsCommandsIn(plan)
    const mocked = plan.mocked && { servers: plan.mocked.inAll, hasCommands: plan.mocked.hasCommands }
    const wanted = {
      ...plan.setup,
      ...choice,
      allowsCommands,
      requiredServers,
      isLive: plan.sampling === null,
      mocked,
      mcpServers: withoutMocked(readMcpFile(plan.setup.mcpFile), mocked),
    }
    const furnisher = new Furnisher(agent, assignment, staging.skill.files, context, signal)
    const ask = async (isBaseline: boolean, others: readonly Assignment[] = []): Promise<Driver> => {
      const copies = others.map((each): Copy => ({ name: each.skillName, files: stagingOf(context, each).skill.files }))
      const staged = await stage(agent, { ...staging, beside: [...staging.beside, ...copies] }, isBaseline)
      return furnisher
        .surround(staged)
        .then((whole) => agent.prepare(cli, wanted, whole, signal))
        .finally(() => removePlace(staged))
    }
    const probes = standsAlone(assignment) && !furnisher.hasSurroundings ? context.probes : undefined
    const driver = await (probes?.driver(keyOf(wanted), assignment, (others) => ask(false, others)) ?? ask(false))
    mask.learn(secretsIn(driver.settings))
    if (driver.lists !== 'staged') throw notListed(cli, skillName, driver)
    if (plan.sampling?.baseline && (await ask(true)).lists !== 'none') {
      throw refusal('planning.no-baseline', { name: cli.name, skill: skillName })
    }
    const usable = driver.mcpServers.filter(
      (name) => !driver.failedServers?.includes(name) && !lacksProgram(wanted.mcpServers[name], cli.env),
    )
    const hidden = isStatedFor(agent.id) ? [] : hiddenServers(requiredServers, usable)
    return new PreparedAgent(agent, cli, driver, assignment, hidden, choice, staging, furnisher, context)
  }

  private takeWorkspace(isBaseline: boolean): Promise<Staged> {
    const fresh = (): Promise<Staged> => stage(this.agent, this.staging, isBaseline)
    if (isBaseline || !this.spare) return fresh()
    // Checked again now: an earlier case's agent may have written above its workspace.
    workspaceParent(this.agent)
    const workspace = this.spare.catch(fresh)
    this.spare = null
    this.isNextReady = false
    return workspace
  }

  /** What speaks for the user. With a custom agent, the tester does. */
  private dialogueOf(snapshot: Case, mode: Request['mode']): Pick<Terms, 'answering' | 'askUser'> {
    if (isStatedFor(this.agent.id)) return {}
    const { answers = [], user } = snapshot
    const playing: Playing | undefined = user && {
      brief: user.brief,
      ask: (prompt, signal) => askModel(this.choice, prompt, this.context, signal),
      refuse: (text) => this.agent.refuse(text, this.assignment.skillName),
    }
    return {
      answering: needsQuestionTool(snapshot) ? new Answering(answers, mode === 'live') : undefined,
      askUser: playing && ((evidence: Evidence, signal) => playUser(playing, evidence, signal)),
    }
  }

  /** Puts an attempt on record and has `start` run it. One that cannot start is ended, with the reason. */
  async open<Started>(
    order: Order,
    mode: Request['mode'],
    listener: Listener,
    start: (recorder: Recorder, launch: Launch) => Started,
  ): Promise<{ recorder: Recorder; started: Started | null }> {
    const { agent, cli, assignment, choice, context } = this
    const { runId, purpose, sample = null } = order
    const { db } = context
    const found = findOriginalCase(db, assignment.folder, order.case)
    const original = found ?? order.case
    const stored = caseToStore(db, original)
    const { followUps = [] } = original
    const tests = await replyTestsOf(original)
    const empty = await this.takeWorkspace(purpose === 'baseline')
    // A key may have been changed since the agent was prepared.
    maskOf(db).learn(empty.lent.flatMap(({ path, content }) => secretsInFile(path, content)))
    const { signal = this.furnisher.signal } = order
    const seeded = found ? await this.furnisher.furnish(empty, found, signal).catch(problemOf) : lostCase(order.case)
    const skill = 'remedy' in seeded ? empty : seeded
    const before = await noteBefore(original.expectations, skill)
    const mocking = found ? await startMocks(db, assignment.folder, found, skill, cli.env).catch(problemOf) : null
    const mocks = mocking && !('remedy' in mocking) ? mocking : undefined
    const setup =
      purpose === 'candidate' && !assignment.plan.sampling ? { ...this.setup, sendsDescriptions: true } : this.setup
    const id = writeInPassing(context.db, () =>
      createAttempt(context.db, runId, {
        ...{ case: stored, revision: assignment.revision, purpose, mode, sample, setup },
        ...{ agent: agent.id, agentVersion: cli.version || null, model: choice.model, effort: choice.effort },
        askedModel: choice.model ?? undefined,
      }),
    )
    const text = withoutControls(original.prompt)
    const prompt =
      purpose === 'explicit' ? agent.explicit(text, skill.plugin ? basename(skill.folder) : skill.name) : text
    const terms = {
      case: original,
      stored,
      purpose,
      sourceFolder: assignment.folder,
      before,
      allowsUnconfined: setup.allowsUnconfined,
      ...this.dialogueOf(original, mode),
    }
    const recorder = new Recorder(id, skill, new Turns(prompt, original, tests), terms, context, listener)
    const objection =
      'remedy' in seeded
        ? seeded
        : [prompt, ...followUps].map((each) => agent.refuse(each, commandNameIn(each, skill))).find(Boolean)
    let failure: Failure | null = objection ? { cause: 'refused', ...objection } : null
    if ('remedy' in seeded && signal.aborted) failure = CANCELLED
    recorder.ended.addEventListener('abort', () => mocks?.close())
    if (mocking && 'remedy' in mocking) failure ??= { cause: 'refused', ...mocking }
    if (isUnanswerable(original, agent.id, mode))
      failure ??= { cause: 'refused', ...problem('answers.unsupported', { name: cli.name, count: 1 }) }
    try {
      const servers = failure ? [] : this.hiddenFrom(original)
      if (servers.length > 0) recorder.observe([{ type: 'servers-hidden', servers }])
      const guarded = { source: assignment.folder, data: context.dataFolder }
      const requiredServers = [...assignment.plan.requiredServers, ...mockedServers(original)]
      const hasAnswers = Boolean(terms.answering)
      const request = {
        mode,
        skill,
        prompt,
        guarded,
        requiredServers,
        hasAnswers,
        sendsDescriptions: setup.sendsDescriptions,
      }
      if (!failure) {
        const own = this.driver.launch({ ...request, grants: order.grants, mocks })
        const launch = mocks?.around(own) ?? own
        const env = skill.hasRepository ? withoutUsersGit(launch.env) : launch.env
        return { recorder, started: start(recorder, { ...launch, env }) }
      }
    } catch (error) {
      failure = notStarted(error)
    }
    recorder.end(failure)
    await recorder.clearAway()
    return { recorder, started: null }
  }

  /** A failure here is met again, and reported, when the workspace is taken. */
  async stageNext(): Promise<void> {
    const spare = (this.spare ??= stage(this.agent, this.staging))
    this.isNextReady = (await spare.catch(() => null)) !== null && this.spare === spare
  }

  async dispose(): Promise<void> {
    const spare = this.spare
    this.spare = null
    await spare?.then(removePlace, () => undefined)
  }
}
