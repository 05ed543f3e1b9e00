import type { NewCase } from '../../domain/contract/calls'
import { fieldsOf } from '../../domain/judge/case-fields'
import { isStatedFor } from '../../domain/model/agent'
import type { Case } from '../../domain/model/case'
import type { Outcome } from '../../domain/model/evidence'
import { inForce } from '../../domain/model/grant'
import { choiceOf, type AgentChoice, type JudgeChoice, type SetupChoice } from '../../domain/model/plan'
import { attemptsOf, testsOf, type Attempt, type Run, type RunCase } from '../../domain/model/run'
import { activeCases, standingIn } from '../../domain/results/summary'
import {
  awaitingReview,
  casesFor,
  editSince,
  isToTryAgain,
  nextPending,
  sameCaseAfter,
} from '../../domain/results/walking'
import { phrase } from '../../messages/phrase'
import { problemOf, Refusal, refusal } from '../../messages/problem'
import { originalCase } from '../attempts/originals'
import { assignmentOf, type Assignment } from '../attempts/planning'
import type { PreparedAgent } from '../attempts/prepared-agent'
import { tidied } from '../cases/edit'
import type { WatchedSkill } from '../checks/watched-skill'
import { createAttempt, editDraft } from '../store/attempts'
import { write, type Db } from '../store/database'
import { assertTrusted } from '../store/folders'
import * as runs from '../store/runs'
import { checkWorkspaces } from '../workspaces/preflight'
import { takeUpBytes, takeUpCases, takeUpEdit, takeUpPrompt } from './edits'
import { HeldRun } from './held-run'
import { assertStated, recordOutcome, recordReview, type NewReview } from './reviews'
import type { Runner } from './runner'

export interface Workbench {
  readonly db: Db
  readonly runner: Runner
  readonly skill: WatchedSkill
}

export interface WalkChoices {
  readonly agent: AgentChoice
  readonly setup: SetupChoice
  readonly runsAhead: boolean
  /** The cases of a retest. */
  readonly only?: readonly string[] | null | undefined
  readonly judge?: JudgeChoice | null | undefined
}

function entryIn(run: Run, caseId: string): RunCase {
  const entry = run.cases.find((each) => each.case.id === caseId)
  if (entry) return entry
  throw refusal('walking.case-gone')
}

function attemptIn(run: Run, attemptId: string): Attempt {
  const attempt = attemptsOf(run).find(({ id }) => id === attemptId)
  if (attempt) return attempt
  throw refusal('walking.attempt-gone')
}

/** Null when the tester cancels, and `manual` for the agent that needs no preparing. */
function prepare({ db, runner }: Workbench, assignment: Assignment): Promise<PreparedAgent | 'manual' | null> {
  const [choice = choiceOf('manual')] = assignment.plan.agents
  if (choice.agent === 'manual') return Promise.resolve('manual')
  assertTrusted(db, assignment.folder)
  return runner.prepare(choice, assignment)
}

/**
 * The moves of a walkthrough. All of its state is in the store, so any of them may be the last.
 * A move goes by the run that the windows were last sent, and the engine loads it again once the move is over.
 */
export class Walkthrough {
  readonly held: HeldRun
  private readonly db: Db

  constructor(
    readonly id: string,
    private readonly bench: Workbench,
  ) {
    this.db = bench.db
    this.held = new HeldRun(bench.db, id)
  }

  /** The run exists only once the agent is known to list the skill. */
  static async create(
    bench: Workbench,
    { agent, setup, runsAhead, only, judge }: WalkChoices,
    label: string | null,
  ): Promise<Walkthrough | null> {
    const inspection = await bench.skill.refresh()
    const { cases } = inspection.skill
    const leavesOut = only ? cases.map(({ id }) => id).filter((id) => !only.includes(id)) : []
    const chosen = { agents: [agent], setup, runsAhead, sampling: null, ...(leavesOut.length > 0 && { leavesOut }) }
    await checkWorkspaces(inspection, chosen, await bench.runner.env)
    const assignment = await assignmentOf(bench.db, inspection, { ...chosen, ...(judge && { judge }) })
    if (!(await prepare(bench, assignment))) return null
    return new Walkthrough(runs.createRun(bench.db, { ...assignment, label }, casesFor(assignment, cases)), bench)
  }

  private get isLatest(): boolean {
    return runs.latestRun(this.db, this.bench.skill.inspection.skill.folder, 'walkthrough') === this.id
  }

  /** An older walkthrough is a record of the revision that it tested. */
  private assertLatest(): void {
    if (this.isLatest) return
    throw refusal('walking.not-latest')
  }

  /** False when the tester cancels. */
  private async send(
    run: Run,
    snapshot: Case,
    purpose: Attempt['purpose'] = 'test',
    isAhead = false,
  ): Promise<boolean> {
    this.assertLatest()
    // Preparing takes seconds and may ask a question, so the windows must have this move's case by then.
    if (run.agent !== 'manual' && !this.bench.runner.isPreparedFor(run)) this.held.forget()
    const prepared = await prepare(this.bench, { ...run, folder: this.bench.skill.inspection.skill.folder })
    if (!prepared) return false
    if (prepared !== 'manual' && prepared.furnisher.mustSetUp(snapshot)) {
      // The tester's next move would have to wait for it.
      if (isAhead) return false
      this.held.forget()
    }
    const order = { case: snapshot, purpose }
    const unseen = { ...choiceOf('manual'), agentVersion: null, setup: null, sample: null, mode: 'manual' } as const
    this.held.touch(
      prepared === 'manual'
        ? createAttempt(this.db, this.id, { ...order, ...unseen, revision: run.revision })
        : await this.bench.runner.start(
            prepared,
            { ...order, runId: this.id, grants: inForce(run.plan.remembered) },
            isAhead,
          ),
    )
    if (purpose === 'test') runs.setFinished(this.db, this.id, false)
    return true
  }

  /** Goes from a case that is over to the next still to do and sends it, or to the summary. */
  async advance(afterCaseId: string | null): Promise<void> {
    const { run } = this.held
    const next = nextPending(run, afterCaseId)
    if (!next || next.case.id === afterCaseId) return this.finish()
    this.show(next.case.id)
    this.bench.runner.arrive(next.case.id)
    if (!awaitingReview(run, next) && run.finishedAt === null) await this.send(run, next.case)
  }

  /** Sends the case after the one on screen, if the tester has asked for that. */
  async runAhead(): Promise<void> {
    const { run } = this.held
    const { plan, currentCaseId, finishedAt, agent } = run
    if (!plan.runsAhead || !currentCaseId || finishedAt || isStatedFor(agent) || this.bench.runner.hasAhead) return
    const next = nextPending(run, currentCaseId)
    // After an edit, it would spend an attempt on a revision that is on its way out.
    if (!next || next.case.id === currentCaseId || editSince(run, this.bench.skill.inspection.skill)) return
    if (!awaitingReview(run, next)) await this.send(run, next.case, 'test', true)
  }

  /** After a brief fault that the agent does not retry by itself. */
  async tryAgain(attemptId: string): Promise<void> {
    const { run } = this.held
    const { runner } = this.bench
    const entry = run.cases.find((each) => testsOf(each).at(-1)?.id === attemptId)
    if (entry && runner.live(attemptId) && isToTryAgain(entry))
      await this.send(run, entry.case, 'test', runner.isAhead(attemptId))
  }

  setRunsAhead(runsAhead: boolean): void {
    runs.setPlan(this.db, this.id, { ...this.held.run.plan, runsAhead })
  }

  /** An attempt that helps to explain a miss, on the revision that missed. The case's review is not touched. */
  async explain(caseId: string, purpose: 'explicit' | 'candidate'): Promise<void> {
    const { run } = this.held
    if (isStatedFor(run.agent)) throw refusal('walking.no-evidence')
    await this.send(run, entryIn(run, caseId).case, purpose)
  }

  /** Looking costs nothing: no attempt starts, and a live one goes on. */
  show(caseId: string | null): void {
    runs.setCurrentCase(this.db, this.id, caseId)
  }

  /** Takes up any edit to the skill or its cases. */
  private async catchUp(): Promise<Run> {
    this.assertLatest()
    const inspection = await this.bench.skill.refresh()
    if (takeUpBytes(this.db, this.held, inspection)) this.bench.runner.release()
    takeUpEdit(this.db, this.held, inspection)
    return this.held.run
  }

  /** A new attempt at this case, on the skill as it is now. Earlier attempts stay. */
  async runCase(caseId: string): Promise<void> {
    const before = this.held.run
    entryIn(before, caseId)
    const run = await this.catchUp()
    const entry = sameCaseAfter(before, run, caseId)
    if (!entry) {
      this.show(nextPending(run, null)?.case.id ?? null)
      throw refusal('walking.case-removed')
    }
    this.show(entry.case.id)
    if (!(await this.send(run, entry.case))) return
    // Read only now: the tester may have gone on writing while the agent was prepared.
    const [attempt, earlier] = testsOf(entryIn(this.held.run, entry.case.id)).reverse()
    const note = (earlier ?? testsOf(entryIn(before, caseId)).at(-1))?.draft?.note
    write(this.db, () => {
      runs.setProgress(this.db, this.id, entry.case.id, 'pending')
      // The score and verdict were about the earlier attempt. The note is the tester's own work, and comes along.
      if (attempt && note) editDraft(this.db, attempt.id, { note })
    })
  }

  private stopIfLive({ attempts }: RunCase): void {
    for (const { id } of attempts) this.bench.runner.stop(id)
  }

  async saveReview(attemptId: string, review: NewReview): Promise<void> {
    const { run } = this.held
    const attempt = attemptIn(run, attemptId)
    const entry = entryIn(run, attempt.case.id)
    const isLatest = testsOf(entry).at(-1) === attempt
    assertStated(attempt, review.verdict)
    // Stopped first, so that the suggestion on record is the one that the final evidence gives.
    if (isLatest) this.stopIfLive(entry)
    try {
      write(this.db, () => {
        recordReview(this.db, attemptId, review)
        if (isLatest) runs.setProgress(this.db, this.id, entry.case.id, 'done')
      })
    } catch (error) {
      const { message, remedy } = problemOf(error)
      throw new Refusal({ message: phrase('walking.review-not-saved', { cause: message }), remedy })
    }
    if (isLatest) await this.advance(entry.case.id)
  }

  async skip(caseId: string): Promise<void> {
    const { run } = this.held
    const entry = entryIn(run, caseId)
    this.stopIfLive(entry)
    const progress = standingIn(run, entry).isReviewed ? 'done' : 'skipped'
    runs.setProgress(this.db, this.id, caseId, progress)
    await this.advance(caseId)
  }

  /** Walks again every case that has no current review. */
  async revisit(): Promise<void> {
    const run = await this.catchUp()
    write(this.db, () => {
      for (const entry of activeCases(run)) {
        if (!standingIn(run, entry).isReviewed) runs.setProgress(this.db, this.id, entry.case.id, 'pending')
      }
      runs.setFinished(this.db, this.id, false)
    })
    this.held.forget()
    await this.advance(null)
  }

  async tryPrompt(unlisted: NewCase): Promise<void> {
    await this.catchUp()
    await this.runCase(takeUpPrompt(this.db, this.held, this.bench.skill.inspection.skill.folder, unlisted))
  }

  /** Writes an unlisted prompt to the case files. Its attempts stay with it. */
  async keepCase(caseId: string): Promise<void> {
    const { run } = this.held
    const { case: unlisted } = entryIn(run, caseId)
    if (unlisted.source) return
    const { skill } = await this.bench.skill.refresh()
    if (!skill.cases.some(({ id }) => id === caseId))
      await this.bench.skill.editCases(phrase('walking.keeping-case'), (edit) =>
        edit.add([tidied(fieldsOf(originalCase(this.db, skill.folder, unlisted)))]),
      )
    this.takeCases()
  }

  /** After a change to the case files that was made from within the walkthrough. */
  takeCases(): void {
    if (this.isLatest) takeUpCases(this.db, this.held, this.bench.skill.inspection)
  }

  stateOutcome(attemptId: string, outcome: Outcome, reply: string): Promise<void> {
    const { run } = this.held
    const { folder } = this.bench.skill.inspection.skill
    return recordOutcome(this.db, { ...run, folder }, attemptIn(run, attemptId), outcome, reply)
  }

  finish(): void {
    this.bench.runner.stopAll()
    write(this.db, () => {
      this.show(null)
      runs.setFinished(this.db, this.id, true)
    })
  }
}
