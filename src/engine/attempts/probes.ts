import type { AgentId } from '../../domain/model/agent'
import { messageOf } from '../../domain/model/problem'
import type { Adapter } from '../agents'
import type { Driver } from '../agents/agent'
import type { Assignment } from './planning'

const SKILLS_AT_ONCE = 16
/** Two skills in a row show that the fault is not theirs. */
const FAILURES_IN_A_ROW = 2

/** Has the agent list a skill, with these others staged beside it. */
type Ask = (others: readonly Assignment[]) => Promise<Driver>

/** What one agent has answered in one set-up. */
interface Answers {
  /** Resolves once the latest question has been answered, or has failed. */
  turn: Promise<unknown>
  /** By the folder of each skill that it listed. */
  readonly drivers: Map<string, { readonly revisionId: string; readonly driver: Driver }>
  /** The place of the first skill that it has not been asked about. */
  next: number
  failures: unknown[]
}

/** Otherwise what an agent is to hide, or to see beside the skill, differs from one skill to the next. A whole library does not. */
export function standsAlone({ plan }: Pick<Assignment, 'plan'>): boolean {
  return plan.setup.kind === 'clean' && plan.neighbours.every(({ isLibrary }) => isLibrary)
}

/** Starting an agent to ask what it lists takes as long as an attempt. So a run of many skills asks about several at once. */
export class Probes {
  private readonly adapters = new Map<AgentId, Promise<Adapter>>()
  private readonly answers = new Map<string, Answers>()
  private readonly places: ReadonlyMap<string, number>

  /** `skills` are in the order in which they will run. */
  constructor(private readonly skills: readonly { readonly folder: string; load(): Assignment }[]) {
    this.places = new Map(skills.map(({ folder }, place) => [folder, place]))
  }

  adapter(agent: AgentId, find: () => Promise<Adapter>): Promise<Adapter> {
    const found = this.adapters.get(agent) ?? find()
    this.adapters.set(agent, found)
    return found
  }

  /** `setup` names all but the skill that the answer depends on. */
  driver(setup: string, own: Assignment, ask: Ask): Promise<Driver> {
    const answers: Answers = this.answers.get(setup) ?? {
      turn: Promise.resolve(),
      drivers: new Map(),
      next: 0,
      failures: [],
    }
    this.answers.set(setup, answers)
    const answer = answers.turn.then(async () => {
      const known = answers.drivers.get(own.folder)
      if (known?.revisionId === own.revision.id) return known.driver
      if (answers.failures.length === FAILURES_IN_A_ROW) throw answers.failures[0]
      try {
        const driver = (await this.askWithOthers(answers, own, ask).catch(() => null)) ?? (await ask([]))
        answers.failures = []
        return driver
      } catch (error) {
        answers.failures = [...answers.failures.filter((each) => messageOf(each) === messageOf(error)), error]
        throw error
      }
    })
    answers.turn = answer.catch(() => undefined)
    return answer
  }

  /** Null unless the agent lists the skill. One of the others may be why it does not, so it is then asked about alone. */
  private async askWithOthers(answers: Answers, own: Assignment, ask: Ask): Promise<Driver | null> {
    const from = Math.max(answers.next, (this.places.get(own.folder) ?? Infinity) + 1)
    const following = this.skills.slice(from, from + SKILLS_AT_ONCE - 1).map((each) => each.load())
    // Each is staged in a folder of its name.
    const byName = Map.groupBy([own, ...following.filter(standsAlone)], ({ skillName }) => skillName.toLowerCase())
    const others = [...byName.values()].slice(1).flatMap((namesakes) => namesakes.slice(0, 1))
    const driver = others.length > 0 ? await ask(others) : null
    if (driver?.lists !== 'staged') return null
    answers.next = from + following.length
    for (const { folder, skillName, revision } of others)
      if (driver.alsoLists?.(skillName)) answers.drivers.set(folder, { revisionId: revision.id, driver })
    return driver
  }
}
