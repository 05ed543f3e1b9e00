import { samplesDue, type SamplesDue } from '../../domain/gate/samples-due'
import { isUnderWay, type Leg, type LibraryRun } from '../../domain/model/library'
import { choiceOf, type SamplingChoice } from '../../domain/model/plan'
import type { Problem } from '../../domain/model/problem'
import { sum } from '../../domain/model/statistics'
import type { TargetChoice } from '../../domain/model/target'
import { countCells, openSlots, resultsOfSampling, spareSlots } from '../../domain/results/sampling'
import { targetPhrase } from '../../messages/cell'
import { problemOf, refusal } from '../../messages/problem'
import type { RunContext } from '../attempts/context'
import type { CheckContext } from '../checks'
import { inspectSkill } from '../checks/inspect'
import { viewOf } from '../release/view'
import { storeSampling } from '../sampling/samplings'
import { Together, type Member } from '../sampling/together'
import { joinDatabase, type Db } from '../store/database'
import { removeEmptyRuns } from '../store/empty-runs'
import { assertTrusted, trustedFolders } from '../store/folders'
import { closeDatabase } from '../store/owners'
import { loadSampling, skillOfRun } from '../store/runs'
import { gatherPlainly } from './assess'
import { choiceFor } from './legs'

interface Host extends RunContext {
  readonly checks: CheckContext
  readonly label: string | null
}

/** One of a skill's samplings, with the index of that skill's leg. */
type Part = Member & { readonly at: number }

/** Samples what each skill's release check lacks, on one pool of workers, whichever skill is open meanwhile. */
export class LibrarySampling {
  state: LibraryRun | null = null
  private parts: Part[] = []
  private together: Together | null = null
  private isStopping = false
  /** By the id of a sampling: how many of its attempts are not needed. */
  private readonly spare = new Map<string, number>()
  private settled: Promise<void> = Promise.resolve()

  constructor(private readonly host: Host) {}

  private update(change: Partial<LibraryRun>): void {
    this.state &&= { ...this.state, ...change }
    this.host.onChange()
  }

  private editLeg(at: number, change: Partial<Leg>): void {
    const { legs = [] } = this.state ?? {}
    if (legs[at]) this.update({ legs: legs.with(at, { ...legs[at], ...change }) })
  }

  private fail(at: number, problem: Problem | undefined): void {
    if (problem) this.editLeg(at, { problem })
  }

  /** `chosen` is for the cases that may pass on any target. It goes on in the background. */
  start(legs: readonly Leg[], chosen: TargetChoice, sampling: SamplingChoice): void {
    if (isUnderWay(this.state)) throw refusal('board.under-way')
    // As another owner, so that a skill's own Sampling screen cannot take over a run that is being made here.
    const db = joinDatabase(this.host.dataFolder)
    ;[this.parts, this.together, this.isStopping] = [[], null, false]
    this.spare.clear()
    this.state = { phase: 'moving', legs, at: 0, done: 0, passed: 0, failed: 0 }
    this.host.onChange()
    this.settled = this.sampleAll(db, legs, chosen, sampling)
      .catch((error: unknown) => ((this.isStopping = true), this.host.onError(error)))
      .finally(() => {
        closeDatabase(db)
        this.update({ phase: this.isStopping ? 'stopped' : 'ended' })
      })
  }

  private async sampleAll(db: Db, legs: readonly Leg[], chosen: TargetChoice, sampling: SamplingChoice): Promise<void> {
    for (const [at, { folder }] of legs.entries()) {
      if (this.isStopping) break
      await this.store(db, at, folder, choiceFor(folder, chosen), sampling).catch((error: unknown) =>
        this.fail(at, problemOf(error)),
      )
      const own = this.parts.filter((part) => part.at === at)
      this.editLeg(at, { size: sum(own.map(({ count }) => count)) })
    }
    const { env, dataFolder } = this.host
    const together = (this.together = new Together(this.parts, sampling, { db, env, dataFolder }))
    this.follow()
    if (this.isStopping) together.cancel()
    this.update({ phase: 'running' })
    await together.run()
    this.conclude(db, together.errors)
  }

  /**
   * Puts a skill's samplings on record, through the connection that will make them: only it knows what was masked.
   * The release check is asked afresh, since the skill's row may be out of date by now.
   */
  private async store(
    db: Db,
    at: number,
    folder: string,
    chosen: TargetChoice,
    sampling: SamplingChoice,
  ): Promise<void> {
    const { env, checks, label } = this.host
    assertTrusted(db, folder)
    const inspection = await inspectSkill(folder, checks)
    const gathered = await gatherPlainly(db, inspection)
    const { gate, choices, declared } = viewOf(db, gathered)

    function choiceOn({ target, agent = chosen.agent.agent }: SamplesDue): TargetChoice {
      if (!target) return agent === chosen.agent.agent ? chosen : { ...chosen, agent: choiceOf(agent) }
      const unread = declared.find((each) => each.target.key === target.key)?.problem
      if (unread) throw refusal('board.bad-target', { message: unread.message })
      const choice = choices[target.key]
      if (choice) return choice
      throw refusal('board.foreign-target', { target: targetPhrase(target) })
    }
    for (const due of samplesDue(gathered.facts, gate)) {
      try {
        const { agent, setup } = choiceOn(due)
        const narrowed = { ...inspection, skill: { ...inspection.skill, cases: due.cases } }
        const id = await storeSampling({ db, env }, narrowed, { agents: [agent], setup, sampling }, label)
        this.parts.push({
          ...{ id, at, folder, agents: [agent], count: due.cases.length * sampling.samples },
          choose: (opened) => openSlots(opened).unmade,
          onChange: (made, { done }) => {
            const spare = sum([...this.spare.set(id, spareSlots(made).length).values()])
            this.update({ done, spare, at: Math.max(at, this.state?.at ?? 0) })
          },
        })
      } catch (error) {
        this.fail(at, problemOf(error))
      }
    }
  }

  private conclude(db: Db, errors: ReadonlyMap<string, Problem>): void {
    const tally = { passed: 0, failed: 0, undecided: 0 }
    // The tester may have deleted one in its skill's History.
    const parts = this.parts.filter(({ id }) => skillOfRun(db, id))
    for (const { id, at } of parts) {
      const made = loadSampling(db, id)
      this.fail(at, errors.get(id) ?? (this.isStopping ? undefined : made.halts[0]?.problem))
      if (made.samples.length === 0) continue
      const counts = countCells(resultsOfSampling(made))
      tally.passed += counts.pass
      tally.failed += counts.fail
      tally.undecided += counts['not-measured'] + counts['not-judged']
    }
    // The next go works out afresh what is needed, so these would only fill each skill's History.
    removeEmptyRuns(
      db,
      parts.map(({ id }) => id),
    )
    this.update(tally)
  }

  /** After every change. No agent goes on in a folder that is no longer trusted. */
  follow(): void {
    if (!isUnderWay(this.state) || this.isStopping) return
    const trusted = trustedFolders(this.host.db)
    if (this.parts.some(({ folder }) => !trusted.has(folder))) void this.stop()
  }

  /** Resolves when no agent is left. One that was over already is forgotten. */
  async stop(): Promise<void> {
    if (!isUnderWay(this.state)) return this.forget()
    this.isStopping = true
    this.together?.cancel()
    await this.settled
  }

  async forget(): Promise<void> {
    if (isUnderWay(this.state)) await this.stop()
    this.state = null
    this.host.onChange()
  }
}
