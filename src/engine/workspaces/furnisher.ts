import { rmSync } from 'node:fs'
import { readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import type { Case } from '../../domain/model/case'
import { keyOf } from '../../domain/model/key'
import { LIMITS } from '../../domain/model/limits'
import type { Plan } from '../../domain/model/plan'
import { filesOf, historyOf, setupOf, workspaceFor, type Workspace } from '../../domain/model/workspace'
import { Refusal, refusal } from '../../messages/problem'
import type { Agent, Place } from '../agents/agent'
import type { RunContext } from '../attempts/context'
import type { Assignment } from '../attempts/planning'
import type { Staged } from '../attempts/staging'
import { workspaceParent } from '../attempts/workspace'
import { withFixtures } from '../delivery/fixtures'
import { repositoryOf } from '../skills/files'
import type { SnapshotFile } from '../skills/revision'
import { readSettings } from '../skills/settings'
import { writeInPassing } from '../store/database'
import { isNetworkAllowed } from '../store/folders'
import { maskOf, withheldFrom } from '../store/masking'
import { hasBlob, saveInput } from '../store/revisions'
import { withSurroundings } from './around'
import { storedFiles } from './files'
import { makeRepository, settleRepository } from './git'
import { copyKept, isKept, type Entry } from './shelf'
import { loadWorkspace } from './stored'

/** What one case's workspace is made from, and where the result is kept. */
interface Recipe extends Entry {
  readonly workspace: Workspace
  /** The case, with the shared files among its fixtures. */
  readonly seeds: Case
  readonly hasNetwork: boolean
}

/** By run, then by key: why a workspace could not be made. No attempt tries it again, but a retry of the run does. */
const failures = new WeakMap<Plan, Map<string, Refusal>>()
let privateShelf: string | undefined

/** For what is made from a secret, and so must not outlast this process. Its name lets a sweep remove it after a crash. */
function shelfForSecrets(): string {
  if (privateShelf) return privateShelf
  const shelf = (privateShelf = join(workspaceParent(), `${process.pid}-00000000`))
  process.once('exit', () => rmSync(shelf, { recursive: true, force: true }))
  return shelf
}

/** Gives one agent's workspaces all that the skill and each case ask for, beyond the skill itself. */
export class Furnisher {
  private readonly skills: Workspace | undefined

  constructor(
    private readonly agent: Agent,
    private readonly assignment: Assignment,
    /** The skill's own. */
    private readonly files: readonly SnapshotFile[],
    private readonly context: RunContext,
    readonly signal: AbortSignal,
  ) {
    this.skills = loadWorkspace(context.db, assignment.folder, assignment.revision.id)
  }

  get hasSurroundings(): boolean {
    return filesOf(this.skills, 'plugin', 'beside').length > 0 || Boolean(this.skills?.pluginName)
  }

  /** Enough for the agent to say which skills it lists. */
  surround(staged: Staged, workspace = this.skills): Promise<Staged> {
    return withSurroundings(this.context.db, this.assignment.folder, this.agent, staged, workspace)
  }

  /** Whether a set-up command has yet to run for this case, which can take minutes. */
  mustSetUp(each: Case): boolean {
    const workspace = workspaceFor(this.skills, each.workspace)
    return Boolean(workspace?.written.setup && !workspace.fault && !isKept(this.recipeOf(workspace, each)))
  }

  /** Throws a Refusal if the workspace cannot have it all. */
  async furnish(empty: Staged, each: Case, signal = this.signal): Promise<Staged> {
    const { db } = this.context
    const { folder } = this.assignment
    const workspace = workspaceFor(this.skills, each.workspace)
    if (!workspace) return withFixtures(db, folder, empty, each)
    if (workspace.fault) throw refusal('workspaces.unusable', { fault: workspace.fault })
    const staged = await this.surround(empty, workspace)
    const recipe = this.recipeOf(workspace, each)
    if (!workspace.written.git && !workspace.written.setup) return withFixtures(db, folder, staged, recipe.seeds)

    const make = (place: Place): Promise<void> =>
      this.unlessFailed(recipe.key, () => this.make({ ...staged, ...place, seeded: new Map() }, recipe, signal))
    const { files, anchored } = await copyKept({ ...recipe, make, taken: staged.seeded }, staged.workspace)
    const hasRepository = await settleRepository(staged, [...staged.seeded.keys()])
    await this.keepSeeds(staged, files)
    return {
      ...{ ...staged, hasRepository, anchored, seeded: new Map([...staged.seeded, ...files]) },
      ...{ fixtures: files.map(([path]) => path), stagedAt: Date.now() },
    }
  }

  /** As for script tests: the skill's file asks for it, and the tester allows it. */
  private get hasNetwork(): boolean {
    const { db, allowsNetwork } = this.context
    const { folder } = this.assignment
    const isAllowed = allowsNetwork || isNetworkAllowed(db, folder)
    return isAllowed && readSettings(folder, repositoryOf(folder)).scripts.network === true
  }

  private recipeOf(workspace: Workspace, each: Case): Recipe {
    const { db, dataFolder } = this.context
    const { git, setup } = workspace.written
    const fixtures = [...workspace.sources.filter(({ role }) => role === 'project'), ...(each.fixtures ?? [])]
    const hasNetwork = Boolean(setup) && this.hasNetwork
    const inputs = [...filesOf(workspace), ...fixtures.flatMap(({ files }) => files), ...(setup ? this.files : [])]
    const hasSecret =
      maskOf(db).all(workspace.written) !== workspace.written ||
      inputs.some(({ hash }) => withheldFrom(db).files.has(hash))
    return {
      ...{ workspace, seeds: { ...each, fixtures }, hasNetwork },
      key: keyOf(git, fixtures, workspace.sources, setup && [setup, this.assignment.revision.id, hasNetwork]),
      shelf: hasSecret ? shelfForSecrets() : join(dataFolder, 'workspaces'),
    }
  }

  /** A sampling does not repeat what has failed. In a walkthrough, the tester has asked for each attempt. */
  private async unlessFailed(key: string, make: () => Promise<void>): Promise<void> {
    const { plan } = this.assignment
    const failed = failures.get(plan) ?? new Map<string, Refusal>()
    if (plan.sampling) failures.set(plan, failed)
    const earlier = failed.get(key)
    if (earlier) throw earlier
    await make().catch((error: unknown) => {
      if (error instanceof Refusal) failed.set(key, error)
      throw error
    })
  }

  private async make(place: Staged, { workspace, seeds, hasNetwork }: Recipe, signal: AbortSignal): Promise<void> {
    const { context } = this
    const { folder, plan } = this.assignment
    const [history, setup, env] = [historyOf(workspace.written), setupOf(workspace.written), await context.env]
    const sourceAt = (role: string, path: string | undefined): Workspace['sources'][number]['files'] =>
      workspace.sources.find((each) => each.role === role && each.path === path)?.files ?? []
    await withFixtures(context.db, folder, place, seeds)
    const filesAt = (path: string): SnapshotFile[] => storedFiles(context.db, folder, sourceAt('history', path))
    if (history) await makeRepository(history, { place, env, signal, filesAt })
    if (!setup) return
    const { runSetup, unconfinedBy } = await import('./setup-command')
    const own = filesOf(workspace, 'setup').map((file) => ({ ...file, name: file.from }))
    await runSetup(setup, {
      ...{ place, env, signal, hasNetwork, guarded: [folder, context.dataFolder] },
      files: [...this.files, ...storedFiles(context.db, folder, [...filesOf(workspace, 'plugin', 'beside'), ...own])],
      script: sourceAt('setup', setup.script)[0]?.from,
      unconfined: await unconfinedBy(env, plan.setup.allowsUnconfined),
      commits: history?.commits?.length ?? 0,
    })
  }

  /** So that a file which the agent changes can be shown beside what it was. */
  private async keepSeeds({ workspace }: Place, files: readonly (readonly [string, string])[]): Promise<void> {
    const { db } = this.context
    const seeds = new Map<string, Buffer>()
    let room: number = LIMITS.fixtureBytes
    for (const [path, hash] of files.slice(0, LIMITS.listedFiles).filter(([, each]) => each)) {
      const { size } = await stat(join(workspace, path))
      if (size > LIMITS.textFileBytes || (room -= size) < 0 || hasBlob(db, hash)) continue
      seeds.set(hash, await readFile(join(workspace, path)))
    }
    if (seeds.size > 0) writeInPassing(db, () => seeds.forEach((content, hash) => saveInput(db, hash, content)))
  }
}
