import type { EngineState } from '../../domain/contract'
import type { Choices, SamplingChoice } from '../../domain/model/plan'
import type { Slot } from '../../domain/results/digest'
import { sampleOf } from '../../domain/results/sample'
import { openSlots, type Sampling } from '../../domain/results/sampling'
import { refusal } from '../../messages/problem'
import type { RunContext } from '../attempts/context'
import { assignmentOf } from '../attempts/planning'
import { secretsOfUser } from '../secrets/sources'
import type { Testable } from '../skills/content'
import { loadAttempt } from '../store/attempts'
import { maskOf } from '../store/masking'
import { createRun, loadSampling } from '../store/runs'
import { checkWorkspaces } from '../workspaces/preflight'
import { Sampler, takeOver } from './sampler'
import { withStopping } from './stopping'

/** Puts a sampling on record, with no attempt yet. Resolves to its id. */
export async function storeSampling(
  { db, env }: Pick<RunContext, 'db' | 'env'>,
  testable: Testable,
  chosen: Choices & { readonly sampling: SamplingChoice },
  label: string | null,
): Promise<string> {
  maskOf(db).learn(secretsOfUser(await env))
  await checkWorkspaces(testable, chosen, await env)
  const assignment = await assignmentOf(db, testable, { ...chosen, runsAhead: false })
  const plan = await withStopping(db, assignment.skillId, testable, assignment.plan)
  return createRun(db, { ...assignment, plan, label }, testable.skill.cases)
}

/** The sampling that is open, and the go that is making it, if any. The app and `skillwalk run` share this. */
export class Samplings {
  /** Resolves when the last go has ended, and left nothing behind. */
  settled: Promise<void> = Promise.resolve()
  private stored: { readonly sampling: Sampling; readonly folder: string } | null = null
  private sampler: Sampler | null = null

  constructor(private readonly context: RunContext) {}

  get state(): EngineState['sampling'] {
    const { sampler, stored } = this
    return sampler
      ? { ...sampler.sampling, progress: sampler.progress }
      : stored && { ...stored.sampling, progress: null }
  }

  private async assertIdle(): Promise<void> {
    if (this.sampler?.progress) throw refusal('sampler.running')
    await this.settled
  }

  async open(id: string, folder: string): Promise<void> {
    if (id === this.sampler?.sampling.id) return
    await this.assertIdle()
    this.stored = { sampling: loadSampling(this.context.db, id), folder }
    this.context.onChange()
  }

  async start(testable: Testable, choices: Choices, sampling: SamplingChoice, label: string | null): Promise<void> {
    await this.assertIdle()
    await this.open(await storeSampling(this.context, testable, { ...choices, sampling }, label), testable.skill.folder)
    await this.make((opened) => openSlots(opened).unmade)
  }

  /** Makes these slots in the background, on the revision and cases that the sampling began with. */
  async make(choose: (sampling: Sampling) => readonly Slot[]): Promise<void> {
    if (this.sampler?.progress) return this.sampler.add(choose(this.sampler.sampling))
    await this.settled
    if (!this.stored) throw refusal('sampler.none-open')
    const { db, onChange, onError } = this.context
    const { folder } = this.stored
    const { id, isImported } = this.stored.sampling
    if (isImported) throw refusal('sampler.imported')
    const sampling = takeOver(db, id)
    const sampler = (this.sampler = new Sampler(sampling, folder, choose(sampling), this.context))
    this.settled = sampler.finished
      .finally(() => {
        this.sampler = null
        this.stored = { sampling: loadSampling(db, sampling.id), folder }
        onChange()
      })
      .catch(onError)
  }

  /** After a review of an attempt that may be one of its samples. */
  reread(attemptId: string): void {
    const attempt = loadAttempt(this.context.db, attemptId)
    const withScore = (sampling: Sampling): Sampling => ({
      ...sampling,
      samples: sampling.samples.map((sample) => (sample.id === attemptId ? sampleOf(attempt, sampling) : sample)),
    })
    if (this.sampler) this.sampler.sampling = withScore(this.sampler.sampling)
    if (this.stored) this.stored = { ...this.stored, sampling: withScore(this.stored.sampling) }
  }

  cancel(): Promise<void> {
    if (this.sampler?.progress) this.sampler.cancel()
    return this.settled
  }

  async close(): Promise<void> {
    await this.cancel()
    this.stored = null
    this.context.onChange()
  }
}
