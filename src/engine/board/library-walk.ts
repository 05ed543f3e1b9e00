import type { ReleaseView } from '../../domain/contract'
import { walkDue } from '../../domain/gate/readiness'
import { isUnderWay, type Leg, type LibraryRun } from '../../domain/model/library'
import type { Run } from '../../domain/model/run'
import { preferring } from '../../domain/model/run-notices'
import { targetOf, type Target, type TargetChoice } from '../../domain/model/target'
import { summarise } from '../../domain/results/summary'
import { problemOf, refusal } from '../../messages/problem'
import type { WalkChoices, Walkthrough } from '../walkthrough/walkthrough'
import { choiceFor, Legs } from './legs'

interface Host {
  /** Opens the skill, and asks the release check afresh. */
  readonly open: (folder: string) => Promise<ReleaseView>
  readonly walking: () => Walkthrough | null
  readonly start: (choices: WalkChoices) => Promise<void>
  /** Queues a change that may bring another case on screen. */
  readonly move: (work: () => Promise<void>) => void
  readonly backToBoard: () => Promise<void>
  readonly onChange: () => void
}

type Choices = TargetChoice & Pick<WalkChoices, 'runsAhead'>

const pendingIn = ({ cases }: Run): number => cases.filter(({ progress }) => progress === 'pending').length

/** Only a review on one of its declared targets counts for a skill that has any. */
function choiceOn({ choices, declared }: ReleaseView, bound: Target | null, chosen: TargetChoice): TargetChoice {
  const usable = declared.filter(({ problem }) => !problem)
  const own = preferring(chosen.agent.agent, usable, ({ agent }) => agent.agent)
  const unusable = declared[0]?.problem
  if (!own && unusable) throw refusal('board.bad-target', { message: unusable.message })
  const { agent, setup } = choices[bound?.key ?? ''] ?? own ?? chosen
  return { agent, setup }
}

function canResume({ finishedAt, isImported, plan }: Run, choice: TargetChoice, caseIds: readonly string[]): boolean {
  const keys = [plan.agents[0] && { agent: plan.agents[0], setup: plan.setup }, choice].map(
    (each) => each && [targetOf(each, []).key, each.setup.neighbours, each.setup.rule, each.setup.mcpFile].join(),
  )
  return !finishedAt && !isImported && keys[0] === keys[1] && !caseIds.some((id) => plan.leavesOut?.includes(id))
}

/** Leads from one skill's walkthrough to the next. Each is an ordinary one, which knows nothing of this. */
export class LibraryWalk {
  private legs: Legs | null = null
  /** The run of the leg under way, and how many of its cases were left when the leg began. */
  private leg: { readonly runId: string; readonly size: number } | null = null
  private choices: Choices | null = null

  constructor(private readonly host: Host) {}

  get state(): LibraryRun | null {
    return this.legs?.state ?? null
  }

  /** Call it as a change. */
  async start(legs: readonly Leg[], choices: Choices): Promise<void> {
    if (isUnderWay(this.state)) throw refusal('board.under-way')
    this.choices = choices
    this.legs = new Legs(legs)
    await this.goOn(this.legs, choices)
  }

  /** On to the first skill from here that has something to walk through, or else back to the board. */
  private async goOn(legs: Legs, choices: Choices): Promise<void> {
    for (let leg; legs.phase === 'moving' && (leg = legs.current);) {
      this.host.onChange()
      try {
        await this.begin(legs, leg.folder, choices)
      } catch (error) {
        legs.fail(problemOf(error))
        if (legs.phase === 'moving') legs.next()
      }
    }
    if (legs.phase !== 'running') await this.host.backToBoard()
    if (legs.phase === 'moving') legs.phase = 'ended'
    this.host.onChange()
  }

  private async begin(legs: Legs, folder: string, { runsAhead, ...chosen }: Choices): Promise<void> {
    const release = await this.host.open(folder)
    const { caseIds, target } = walkDue(release.gate)
    legs.resize(caseIds.length)
    if (legs.phase !== 'moving') return
    if (caseIds.length === 0) return legs.next()
    const choice = choiceOn(release, target, choiceFor(folder, chosen))
    const earlier = this.host.walking()
    // A new walkthrough would make an unfinished one impossible to resume, with attempts that are paid for.
    if (earlier && !target && canResume(earlier.held.run, choice, caseIds)) await earlier.revisit()
    else await this.host.start({ ...choice, runsAhead, only: caseIds })
    const walkthrough = this.host.walking()
    if (legs.phase !== 'moving') return
    // There is none if the tester cancelled while the agent was prepared.
    legs.phase = walkthrough ? 'running' : 'stopped'
    walkthrough?.held.forget()
    this.leg = walkthrough && { runId: walkthrough.id, size: pendingIn(walkthrough.held.run) }
    legs.resize(this.leg?.size ?? caseIds.length)
  }

  /** After every change, and before the windows hear of it, so that they never show a skill's summary on the way. */
  follow(): void {
    const { legs, leg, choices } = this
    if (legs?.phase !== 'running' || !leg || !choices) return
    const run = this.host.walking()?.held.run
    this.host.onChange()
    if (run?.id !== leg.runId) return void (legs.phase = 'stopped')
    const { pass, fail } = summarise(run).statuses
    legs.advance({ done: Math.max(0, leg.size - pendingIn(run)), passed: pass, failed: fail })
    if (!run.finishedAt) return
    legs.next()
    this.host.move(() => this.goOn(legs, choices))
  }

  /** The open skill's walkthrough stays unfinished. False if it was over already, and it is then forgotten. */
  stop(): boolean {
    const wasUnderWay = isUnderWay(this.state)
    if (this.legs && wasUnderWay) this.legs.phase = 'stopped'
    else this.legs = null
    this.host.onChange()
    return wasUnderWay
  }

  forget(): void {
    this.stop()
    this.legs = null
  }
}
