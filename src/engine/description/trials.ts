import { sum } from '../../domain/model/statistics'
import { isMeasured, trialOf, type Probe, type Trial } from '../../domain/results/improvement'
import { openSlots, slotIn, type Sampling } from '../../domain/results/sampling'
import { reasonText } from '../../messages/outcome'
import { problem, sentences } from '../../messages/phrase'
import { Refusal, refusal } from '../../messages/problem'
import type { RunContext } from '../attempts/context'
import { asCandidate } from '../release/description'
import { storeBeside, type Store } from '../routing/storing'
import { Samplings } from '../sampling/samplings'
import type { Setting } from './setting'

function unmeasured({ halts, samples }: Sampling): Refusal {
  const reason = samples.findLast((each) => each.reason)?.reason
  const why = halts[0]?.problem ?? (reason && reasonText(reason))
  const { message, remedy } = problem('improve.unmeasured')
  return new Refusal({ message: sentences(message, why?.message), remedy: why?.remedy ?? remedy })
}

/** Samples descriptions in one setting. The current one is a candidate too, so no attempt here counts for the release. */
export class Trials {
  readonly samplings: Samplings
  private store: Promise<Store> | null = null
  /** By run. */
  private readonly made = new Map<string, number>()

  constructor(
    private readonly setting: Setting,
    private readonly context: RunContext,
    private readonly label: string | null,
    private readonly signal: AbortSignal,
  ) {
    this.samplings = new Samplings(context)
    signal.addEventListener('abort', () => void this.samplings.cancel())
  }

  get attempts(): number {
    const { state } = this.samplings
    if (state) this.made.set(state.id, state.samples.length)
    return sum([...this.made.values()])
  }

  private async ended(): Promise<Sampling> {
    const { samplings, signal } = this
    await (signal.aborted ? samplings.cancel() : samplings.settled)
    const { state } = samplings
    if (state) this.made.set(state.id, state.samples.length)
    if (signal.aborted || !state) throw refusal('improve.cancelled')
    return state
  }

  /** Throws a Refusal if too little was measured, or if the agent never sent the current description. */
  async sample(description: string, probes: readonly Probe[]): Promise<Trial> {
    const { testable, current, agent, setup, sampling, library } = this.setting
    const own = description === current ? testable : asCandidate(testable, description)
    const store = await (this.store ??= storeBeside(this.context, library, this.label))
    if (this.signal.aborted) throw refusal('improve.cancelled')
    const id = await store(
      { ...own, skill: { ...own.skill, cases: probes.map((each) => each.case) } },
      { agents: [agent], setup, sampling: { ...sampling, candidate: description } },
    )
    await this.samplings.open(id, own.skill.folder)
    await this.samplings.make((opened) => openSlots(opened).unmade)
    const made = await this.ended()
    const trial = trialOf(made, description)
    if (!isMeasured(trial)) throw unmeasured(made)
    const isUntold = made.samples.every(({ lacksDescription, reason }) => lacksDescription || reason)
    if (description === current && isUntold) throw refusal('improve.not-sent')
    return trial
  }

  /** Throws a Refusal if a case of the last trial was not measured. */
  assertWhole({ cases }: Trial): void {
    const { state } = this.samplings
    if (state && Object.values(cases).some(({ of }) => of === 0)) throw unmeasured(state)
  }

  /** If the last description never loaded the skill, shows that the skill can load at all. Throws a Refusal otherwise. */
  async control(): Promise<void> {
    const { state } = this.samplings
    const first = state?.cases.find(({ expect }) => expect === 'trigger')
    if (!state || !first || state.samples.some(({ outcome }) => outcome === 'loaded')) return
    await this.samplings.make(() => [slotIn(this.setting.agent, first.id, 'explicit', 1)])
    const { samples } = await this.ended()
    if (!samples.some(({ outcome }) => outcome === 'loaded')) throw refusal('improve.never-loads')
  }
}
