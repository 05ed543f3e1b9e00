import type { Problem } from '../../domain/model/problem'
import {
  bestOf,
  compareTrials,
  isGain,
  isWorse,
  splitOf,
  type Conclusion,
  type Improvement,
  type ImprovementPlan,
  type Probe,
  type Trial,
} from '../../domain/results/improvement'
import { problem } from '../../messages/phrase'
import { problemOf } from '../../messages/problem'
import type { RunContext } from '../attempts/context'
import { CANCELLED } from '../attempts/failures'
import { snapshotOf } from '../attempts/planning'
import { askModel } from '../attempts/question'
import { readText } from '../files/text'
import { proposalIn, proposingPrompt } from '../release/description'
import { SKILL_FILE } from '../skills/discovery'
import type { Setting } from './setting'
import { Trials } from './trials'

const isAllRight = ({ right }: Trial): boolean => right.count === right.of

/** Has a model propose descriptions, chooses one on the visible cases, and confirms it once on the rest. It writes to no skill. */
export class Improver {
  /** Resolves when no process or workspace is left. It never rejects. */
  readonly finished: Promise<void>
  private known: Omit<Improvement, 'progress' | 'attempts'>
  private readonly abort = new AbortController()
  private readonly trials: Trials

  constructor(
    private readonly setting: Setting,
    plan: ImprovementPlan,
    private readonly context: RunContext,
    label: string | null,
  ) {
    this.trials = new Trials(setting, context, label, this.abort.signal)
    this.known = {
      ...{ plan, folder: setting.testable.skill.folder, stage: 'current', current: null, rounds: [] },
      ...{ winner: null, confirmation: null, conclusion: null, problem: null },
    }
    const whyStopped = (error: unknown): Problem =>
      this.abort.signal.aborted ? problem('improve.cancelled') : problemOf(error)
    this.finished = this.run().then(
      (conclusion) => this.tell({ stage: 'done', conclusion }),
      (error: unknown) => this.tell({ stage: 'done', conclusion: 'stopped', problem: whyStopped(error) }),
    )
  }

  get state(): Improvement {
    return { ...this.known, attempts: this.trials.attempts, progress: this.trials.samplings.state?.progress ?? null }
  }

  cancel(): Promise<void> {
    this.abort.abort(CANCELLED)
    return this.finished
  }

  private tell(change: Partial<Improver['known']>): void {
    this.known = { ...this.known, ...change }
    this.context.onChange()
  }

  /** It is given the visible cases alone. Null if the reply has no description, or one that has been tried. */
  private async propose(visible: readonly Probe[], current: Trial): Promise<string | null> {
    const { testable, rivals, agent } = this.setting
    const tried = [current, ...this.known.rounds.flatMap(({ trial }) => trial ?? [])]
    const best = bestOf(this.known.rounds) ?? current
    const wrongIn = ({ cases }: Trial, { case: { id } }: Probe): readonly (string | null)[] => cases[id]?.wrong ?? []
    const met = new Set(visible.flatMap((each) => [each.owner, ...tried.flatMap((trial) => wrongIn(trial, each))]))
    const prompt = proposingPrompt(
      readText(SKILL_FILE, snapshotOf(testable).files.find(({ path }) => path === SKILL_FILE)?.content),
      visible.map((each) => ({ ...each.case, isWrong: wrongIn(best, each).length > 0 })),
      {
        rivals: rivals.filter(({ name }) => met.has(name)),
        tried: tried.map(({ description, right }) => ({ description, right: right.count, of: right.of })),
      },
    )
    const proposal = proposalIn((await askModel(agent, prompt, this.context, this.abort.signal)).reply)
    return tried.some(({ description }) => description.trim() === proposal) ? null : proposal
  }

  private async run(): Promise<Conclusion> {
    const { setting, trials } = this
    const { visible, heldOut } = splitOf(setting.probes)
    const current = await trials.sample(setting.current, visible)
    this.tell({ current })
    await trials.control()
    if (isAllRight(current)) {
      // The cases that it gets wrong may be the very ones that were not measured.
      trials.assertWhole(current)
      return 'all-right'
    }

    let best: Trial | null = null
    while (this.known.rounds.length < this.known.plan.rounds && !(best && isAllRight(best))) {
      this.tell({ stage: 'proposing' })
      const proposal = await this.propose(visible, current)
      this.tell({ stage: 'trying' })
      const trial = proposal === null ? null : await trials.sample(proposal, visible)
      this.tell({
        rounds: [...this.known.rounds, { trial, comparison: trial && compareTrials(visible, current, trial) }],
      })
      best = bestOf(this.known.rounds)
    }
    if (!best) return 'no-gain'

    this.tell({ stage: 'confirming', winner: best.description })
    const before = await trials.sample(setting.current, heldOut)
    const confirmation = compareTrials(heldOut, before, await trials.sample(best.description, heldOut))
    this.tell({ confirmation })
    return isGain(confirmation) ? 'better' : isWorse(confirmation) ? 'worse' : 'unconfirmed'
  }
}
