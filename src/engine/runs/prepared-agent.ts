import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { Refusal } from '../../domain/problem'
import { AGENT_NAMES, type Run } from '../../domain/run'
import { findCli } from '../agents'
import type { Agent, Cli, Listing, StagedSkill } from '../agents/agent'
import { loadRevisionFiles } from '../store/revisions'
import type { RunContext } from './context'
import { Terminal } from './terminal'
import { createPlace, removePlace, stageSkill, tagOf, workspaceParent, type Staging } from './workspace'

const POLL_MS = 30

export type Subject = Pick<Run, 'skillName' | 'revision'> & { readonly folder: string }

/** Agents whose own start-up questions are known to be answered, as `path in parent`. */
const greeted = new Set<string>()

/** Starts the agent once in the workspaces' parent. The trust that it gets there covers every case. */
async function greet(agent: Agent, cli: Cli, context: RunContext, preparing: Preparing): Promise<void> {
  const cwd = workspaceParent()
  if (greeted.has(`${cli.path} in ${cwd}`)) return
  const place = await createPlace()
  let terminal: Terminal | undefined
  try {
    const launch = agent.launchIdle(cli, place)
    terminal = new Terminal(randomUUID(), { cli, launch, cwd, tag: tagOf(place) }, context.screen)
    preparing.onTerminal(terminal)
    while (!launch.read().session) {
      const how = await Promise.race([terminal.exited, sleep(POLL_MS, null, { signal: preparing.signal })])
      if (how) {
        throw new Refusal(
          `${AGENT_NAMES[agent.id]} ${how} before it was ready.`,
          'Start again, and answer Yes if it asks whether to trust the workspace folder. It asks only once.',
        )
      }
    }
    greeted.add(`${cli.path} in ${cwd}`)
  } finally {
    await terminal?.end()
    await removePlace(place)
  }
}

export interface Preparing {
  readonly signal: AbortSignal
  onTerminal(terminal: Terminal): void
}

/** An agent that is known to offer one revision, with a workspace staged ahead for the next case. */
export class PreparedAgent {
  private spare: Promise<StagedSkill> | null = null
  isNextReady = false

  private constructor(
    readonly agent: Agent,
    readonly cli: Cli,
    readonly listing: Listing,
    readonly revisionId: string,
    private readonly staging: Staging,
  ) {}

  /** Makes no model call. */
  static async prepare(
    agent: Agent,
    subject: Subject,
    context: RunContext,
    preparing: Preparing,
  ): Promise<PreparedAgent> {
    const cli = await findCli(agent, context.db, await context.env)
    const files = loadRevisionFiles(context.db, subject.revision.id)
    const staging = { name: subject.skillName, sourceFolder: subject.folder, files }
    const staged = await stageSkill(agent, staging)
    const listing = await agent.list(cli, staged, preparing.signal).finally(() => removePlace(staged))
    await greet(agent, cli, context, preparing)
    return new PreparedAgent(agent, cli, listing, subject.revision.id, staging)
  }

  takeWorkspace(): Promise<StagedSkill> {
    // Checked again now: an earlier case's agent may have written above its workspace.
    workspaceParent()
    const stage = (): Promise<StagedSkill> => stageSkill(this.agent, this.staging)
    const workspace = this.spare?.catch(stage) ?? stage()
    this.spare = null
    this.isNextReady = false
    return workspace
  }

  /** A failure here is met again, and reported, when the workspace is taken. */
  async stageNext(): Promise<void> {
    const spare = (this.spare ??= stageSkill(this.agent, this.staging))
    this.isNextReady = (await spare.catch(() => null)) !== null && this.spare === spare
  }

  async dispose(): Promise<void> {
    const spare = this.spare
    this.spare = null
    await spare?.then(removePlace, () => undefined)
  }
}
