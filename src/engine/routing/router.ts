import type { RoutingRun } from '../../domain/contract/routing'
import type { Problem } from '../../domain/model/problem'
import type { Halt } from '../../domain/model/run'
import { openSlots, type Progress, type Sampling } from '../../domain/results/sampling'
import { columnPhrase } from '../../messages/column'
import { withLabel } from '../../messages/joined'
import { phrase, problem } from '../../messages/phrase'
import { problemOf, refusal } from '../../messages/problem'
import type { RunContext } from '../attempts/context'
import { readingOnce } from '../files/read-once'
import { Together, type Member } from '../sampling/together'
import { readTestable } from '../skills/content'
import { loadSampling } from '../store/runs'
import { attemptsOfLeg, isHidden, type Leg, type Route } from './planning'
import { describe } from './roster'
import { storeBeside, type Store } from './storing'

interface Context extends Pick<RunContext, 'db' | 'env' | 'dataFolder' | 'allowsNetwork'> {
  /** With the sampling that has changed, if one has. */
  onChange(this: void, sampling?: Sampling): void
}

function whyHalted({ agent, model, problem: why }: Halt): Problem {
  // A cap or a cancellation, whose own remedy is to resume one skill's sampling.
  if (!agent) return { ...why, remedy: phrase('routing.send-rest') }
  return model === undefined ? why : { ...why, message: withLabel(columnPhrase({ agent, model }), why.message) }
}

/** Makes a routing run: a sampling for each skill, all on one pool of workers. */
export class Router {
  /** Filled once the run has ended. */
  readonly made = new Map<Leg, Sampling>()
  /** Why a leg's sampling could not be made. */
  readonly errors = new Map<Leg, Problem>()
  /** Resolves when no process or workspace is left. It never rejects. */
  readonly finished: Promise<void>
  private progress: Progress | null
  private problems: readonly Problem[] = []
  private together: Together | null = null
  private isCancelled = false

  constructor(
    readonly route: Route,
    private readonly context: Context,
    label: string | null,
  ) {
    this.progress = { done: 0, total: route.attempts, running: [], secondsLeft: null, paused: [] }
    this.finished = this.run(label)
      .catch((error: unknown) => [problemOf(error)])
      .then((problems) => {
        // Most faults stop many skills in the same words.
        this.problems = [...new Map(problems.map((each) => [JSON.stringify(each), each])).values()]
        this.progress = null
        context.onChange()
      })
  }

  get state(): RoutingRun {
    return { progress: this.progress, problems: this.problems }
  }

  cancel(): Promise<void> {
    this.isCancelled = true
    this.together?.cancel()
    return this.finished
  }

  private async memberOf(leg: Leg, store: Store): Promise<Member> {
    const { skill, cases, setup } = leg
    const { sampling } = this.route
    const testable = await readTestable(skill.folder)
    // The others would meet its old description, and it would meet them with the new one.
    if (testable.snapshot && describe(testable.snapshot.files, skill.folder).triggering !== skill.triggering)
      throw refusal('routing.edited')
    const agents = leg.agents.filter(({ agent }) => !isHidden(skill, agent))
    return {
      id: await store({ ...testable, skill: { ...testable.skill, cases } }, { agents, setup, sampling }),
      ...{ agents, folder: skill.folder, count: attemptsOfLeg(leg, sampling) },
      choose: (opened) => openSlots(opened).unmade,
      onChange: (changed, whole) => {
        this.progress &&= whole
        this.context.onChange(changed)
      },
    }
  }

  /** Resolves to why some cases were not sent. */
  private async run(label: string | null): Promise<Problem[]> {
    const { route, context, errors, made } = this
    const members = new Map<Leg, Member>()
    await readingOnce(async () => {
      const store = await storeBeside(context, route.survey, label)
      for (const leg of route.legs.filter((each) => attemptsOfLeg(each, route.sampling) > 0)) {
        if (this.isCancelled) break
        await this.memberOf(leg, store).then(
          (member) => members.set(leg, member),
          (error: unknown) => errors.set(leg, problemOf(error)),
        )
      }
    })
    const together = (this.together = new Together([...members.values()], route.sampling, context))
    if (this.isCancelled) together.cancel()
    await together.run()
    for (const [leg, { id }] of members) {
      const error = together.errors.get(id)
      if (error) errors.set(leg, error)
      made.set(leg, loadSampling(context.db, id))
    }
    return [
      ...[...made.values()].flatMap(({ halts }) => halts).map(whyHalted),
      ...[...errors].map(([{ skill }, { message: cause, remedy }]) => ({
        ...problem('routing.untestable', { name: skill.name, cause }),
        remedy,
      })),
    ]
  }
}
