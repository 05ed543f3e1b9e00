import { conclusionOf, type Contest, type ContestPlan, type ContestResult } from '../../domain/results/contest'
import { compareTrials } from '../../domain/results/improvement'
import { problemOf, refusal } from '../../messages/problem'
import type { RunContext } from '../attempts/context'
import { asCandidate } from '../release/description'
import type { Setting } from './setting'
import { Trials } from './trials'

export function contestPlanOf({ probes, rivals, sampling }: Setting): ContestPlan {
  return {
    ...{ attempts: 2 * probes.length * sampling.samples, cases: probes.length },
    ...{ guards: probes.filter(({ owner }) => owner).length, neighbours: rivals.length },
  }
}

/** Refuses a text that could only be spent on. */
export function checkContender({ testable, current }: Setting, text: string): void {
  if (text === current.trim()) throw refusal('describe.same')
  // It refuses a text that cannot go into this SKILL.md.
  asCandidate(testable, text)
}

/** Samples the current description and a given one on the same cases. It writes to no skill. */
export class Contester {
  /** Resolves when no process or workspace is left. It never rejects. */
  readonly finished: Promise<void>
  private ending: Pick<Contest, 'result' | 'problem'> = { result: null, problem: null }
  private readonly abort = new AbortController()
  private readonly trials: Trials

  constructor(
    private readonly setting: Setting,
    private readonly text: string,
    context: RunContext,
    label: string | null,
  ) {
    this.trials = new Trials(setting, context, label, this.abort.signal)
    this.finished = this.run()
      .then(
        (result) => (this.ending = { result, problem: null }),
        (error: unknown) => (this.ending = { result: null, problem: problemOf(error) }),
      )
      .then(() => context.onChange())
  }

  get state(): Contest {
    const { text, setting, trials } = this
    const own = trials.samplings.state?.progress
    const progress = own ? { ...own, done: trials.attempts, total: contestPlanOf(setting).attempts } : null
    return { ...this.ending, text, probes: setting.probes, progress: progress && { ...progress, secondsLeft: null } }
  }

  cancel(): Promise<void> {
    this.abort.abort()
    return this.finished
  }

  private async run(): Promise<ContestResult> {
    const { probes } = this.setting
    const current = await this.trials.sample(this.setting.current, probes)
    const tried = await this.trials.sample(this.text, probes)
    const comparison = compareTrials(probes, current, tried)
    return { current, tried, comparison, conclusion: conclusionOf(comparison) }
  }
}
