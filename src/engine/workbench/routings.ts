import type { RoutingRun } from '../../domain/contract/routing'
import { isUndecided, type Contest } from '../../domain/results/contest'
import type { Improvement, ImprovementPlan } from '../../domain/results/improvement'
import { refusal } from '../../messages/problem'
import type { RunContext } from '../attempts/context'
import { Contester } from '../description/contester'
import { Improver } from '../description/improver'
import type { Setting } from '../description/setting'
import type { Route } from '../routing/planning'
import { Router } from '../routing/router'
import { surveyOf, type Survey } from '../routing/survey'

type Context = Omit<RunContext, 'onChange'>

/** The open library's last routing run, and the open skill's last improvement and contest of its description. */
export class Routings {
  private router: Router | null = null
  private improver: Improver | null = null
  private contester: Contester | null = null
  private last: Survey | null = null

  constructor(
    private readonly context: Context,
    private readonly label: string | null,
    private readonly onChange: (part: 'routing' | 'improvement' | 'contest') => void,
  ) {}

  get run(): RoutingRun | null {
    return this.router?.state ?? null
  }

  get improvement(): Improvement | null {
    return this.improver?.state ?? null
  }

  get contest(): Contest | null {
    return this.contester?.state ?? null
  }

  /** As it is on disk. While routing runs, as it was when that began: the agents need the processors. */
  async survey(root: string): Promise<Survey> {
    return (this.last = this.router?.state.progress ? this.router.route.survey : await surveyOf(root))
  }

  /** For a form, which asks again at every key. */
  async recentSurvey(root: string): Promise<Survey> {
    return this.last?.root === root ? this.last : this.survey(root)
  }

  assertIdle(): void {
    if (this.run?.progress) throw refusal('routing.running')
    if (isUndecided(this.contest) || (this.improvement && this.improvement.stage !== 'done'))
      throw refusal('improve.running')
  }

  route(route: Route): void {
    this.assertIdle()
    this.router = new Router(route, { ...this.context, onChange: () => this.onChange('routing') }, this.label)
    this.onChange('routing')
  }

  improve(setting: Setting, plan: ImprovementPlan): void {
    this.assertIdle()
    const context = { ...this.context, onChange: () => this.onChange('improvement') }
    this.improver = new Improver(setting, plan, context, this.label)
    this.onChange('improvement')
  }

  tryOne(setting: Setting, text: string): void {
    this.assertIdle()
    const context = { ...this.context, onChange: () => this.onChange('contest') }
    this.contester = new Contester(setting, text, context, this.label)
    this.onChange('contest')
  }

  async cancelRouting(): Promise<void> {
    await this.router?.cancel()
  }

  async cancelImprovement(): Promise<void> {
    await Promise.all([this.improver?.cancel(), this.contester?.cancel()])
  }

  async closeLibrary(): Promise<void> {
    await this.cancelRouting()
    this.router = this.last = null
    this.onChange('routing')
  }

  async closeSkill(): Promise<void> {
    await this.cancelImprovement()
    this.improver = this.contester = null
    this.onChange('improvement')
    this.onChange('contest')
  }
}
