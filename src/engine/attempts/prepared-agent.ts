import { dirname, join } from 'node:path'
import { isStatedFor } from '../../domain/model/agent'
import type { Case } from '../../domain/model/case'
import { mockedServers } from '../../domain/model/mocks'
import { keyOf } from '../../domain/model/key'
import type { AgentChoice, Plan } from '../../domain/model/plan'
import { hiddenServers, type Setup } from '../../domain/model/setup'
import { Refusal, refusal } from '../../messages/problem'
import { findAdapter, type Adapter } from '../agents'
import type { Agent, Cli, Driver } from '../agents/agent'
import { lacksProgram, readMcpFile } from '../agents/mcp'
import { withoutMocked } from '../agents/mocked'
import { learnSetup, secretsOfUser } from '../secrets/sources'
import { secretsIn } from '../secrets/values'
import { maskOf } from '../store/masking'
import { loadRevisionFiles } from '../store/revisions'
import { Furnisher } from '../workspaces/furnisher'
import type { RunContext } from './context'
import { Lender } from './lending'
import { originalChoice, originalFile, originalRule } from './originals'
import type { Assignment } from './planning'
import { standsAlone } from './probes'
import { copiesIn, stage, type Copy, type Staged, type Staging } from './staging'
import { removePlace, workspaceParent } from './workspace'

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

/** An agent that is known to offer one revision in one set-up, with the workspace that is staged for its next attempt. */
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
    readonly choice: AgentChoice,
    private readonly staging: Staging,
    readonly furnisher: Furnisher,
    readonly context: RunContext,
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

  takeWorkspace(isBaseline: boolean): Promise<Staged> {
    const fresh = (): Promise<Staged> => stage(this.agent, this.staging, isBaseline)
    if (isBaseline || !this.spare) return fresh()
    // Checked again now: an earlier case's agent may have written above its workspace.
    workspaceParent(this.agent)
    const workspace = this.spare.catch(fresh)
    this.spare = null
    this.isNextReady = false
    return workspace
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
