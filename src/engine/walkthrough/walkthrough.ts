import type { NewCase } from '../../domain/contract/calls'
import { judgeAttempt, suggestVerdict } from '../../domain/judge/judgement'
import { isStatedFor } from '../../domain/model/agent'
import { faultsAmong, type Case } from '../../domain/model/case'
import { eventsOf, type Evidence, type Observation, type Outcome } from '../../domain/model/evidence'
import { choiceOf, type AgentChoice, type SetupChoice } from '../../domain/model/plan'
import { Refusal } from '../../domain/model/problem'
import type { Review } from '../../domain/model/review'
import { testsOf, type Attempt, type Run, type RunCase } from '../../domain/model/run'
import { activeCases, standingIn } from '../../domain/results/summary'
import {
  awaitingReview,
  casesFor,
  draftOf,
  editSince,
  nextPending,
  sameCaseAfter,
  withCases,
} from '../../domain/results/walking'
import { problemOf } from '../../messages/problem'
import { assignmentOf, requiredServersOf, snapshotOf, type Assignment } from '../attempts/planning'
import type { PreparedAgent } from '../attempts/prepared-agent'
import { replyTestsOf } from '../attempts/reply-tests'
import { tidied } from '../cases/edit'
import { promptId } from '../cases/format'
import type { Inspection } from '../checks/inspect'
import type { WatchedSkill } from '../checks/watched-skill'
import { saveFixtures } from '../delivery/fixtures'
import {
  addEvents,
  addReview,
  clearEvidence,
  createAttempt,
  editDraft,
  endAttempt,
  loadAttempt,
} from '../store/attempts'
import { write, type Db } from '../store/database'
import { assertTrusted } from '../store/folders'
import { saveRevision } from '../store/revisions'
import * as runs from '../store/runs'
import { currentTester } from '../store/settings'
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
}

/** A slip in a case file must not pass for the removal of all its cases. */
function assertNoFileLost(run: Run, { skill }: Inspection): void {
  const filesOf = (cases: readonly Case[]): (string | undefined)[] => cases.map(({ source }) => source?.file)
  const [before, after] = [filesOf(activeCases(run).map((entry) => entry.case)), filesOf(skill.cases)]
  const lost = faultsAmong(skill.caseProblems).find(({ file }) => before.includes(file) && !after.includes(file))
  if (lost)
    throw new Refusal(`${lost.file}:${lost.line}: ${lost.message}`, 'Correct the file, then run the case again.')
}

/** Null when the tester cancels, and `manual` for the agent that needs no preparing. */
function prepare({ db, runner }: Workbench, assignment: Assignment): Promise<PreparedAgent | 'manual' | null> {
  const [choice = choiceOf('manual')] = assignment.plan.agents
  if (choice.agent === 'manual') return Promise.resolve('manual')
  assertTrusted(db, assignment.folder)
  return runner.prepare(choice, assignment)
}

/** The moves of a walkthrough. All of its state is in the store, so any of them may be the last. */
export class Walkthrough {
  private readonly db: Db

  constructor(
    readonly id: string,
    private readonly bench: Workbench,
  ) {
    this.db = bench.db
  }

  /** The run exists only once the agent is known to list the skill. */
  static async create(
    bench: Workbench,
    { agent, setup, runsAhead, only }: WalkChoices,
    label: string | null,
  ): Promise<Walkthrough | null> {
    const inspection = await bench.skill.refresh()
    const { cases } = inspection.skill
    const leavesOut = only ? cases.map(({ id }) => id).filter((id) => !only.includes(id)) : []
    const chosen = { agents: [agent], setup, runsAhead, sampling: null, ...(leavesOut.length > 0 && { leavesOut }) }
    const assignment = await assignmentOf(bench.db, inspection, chosen)
    if (!(await prepare(bench, assignment))) return null
    return new Walkthrough(runs.createRun(bench.db, { ...assignment, label }, casesFor(assignment, cases)), bench)
  }

  load(): Run {
    return runs.loadRun(this.db, this.id)
  }

  private entry(run: Run, caseId: string): RunCase {
    const entry = run.cases.find((each) => each.case.id === caseId)
    if (entry) return entry
    throw new Refusal('That case is no longer in this walkthrough.', 'Choose one from the list.')
  }

  private attempt(run: Run, attemptId: string): Attempt {
    const attempt = run.cases.flatMap(({ attempts }) => attempts).find(({ id }) => id === attemptId)
    if (attempt) return attempt
    throw new Refusal('That attempt is not in this walkthrough.', 'Choose the case again from the list.')
  }

  /** An older walkthrough is a record of the revision that it tested. */
  private assertLatest(): void {
    const { skill } = this.bench.skill.inspection
    if (runs.latestRun(this.db, skill.folder, 'walkthrough') === this.id) return
    throw new Refusal('Only this folder’s latest walkthrough can make new attempts.', 'Start a new walkthrough.')
  }

  /** False when the tester cancels. */
  private async send(
    run: Run,
    snapshot: Case,
    purpose: Attempt['purpose'] = 'test',
    isAhead = false,
  ): Promise<boolean> {
    this.assertLatest()
    const prepared = await prepare(this.bench, { ...run, folder: this.bench.skill.inspection.skill.folder })
    if (!prepared) return false
    if (prepared !== 'manual')
      await this.bench.runner.start(prepared, { runId: this.id, case: snapshot, purpose }, isAhead)
    else {
      const unseen = { agentVersion: null, setup: null, sample: null, mode: 'manual' } as const
      createAttempt(this.db, this.id, {
        ...choiceOf('manual'),
        ...unseen,
        case: snapshot,
        revision: run.revision,
        purpose,
      })
    }
    if (purpose === 'test') runs.setFinished(this.db, this.id, false)
    return true
  }

  /** Goes to the next case still to do and sends it, or to the summary. */
  async advance(afterCaseId: string | null): Promise<void> {
    const run = this.load()
    const next = nextPending(run, afterCaseId)
    if (!next) return this.finish()
    this.show(next.case.id)
    this.bench.runner.arrive(next.case.id)
    if (!awaitingReview(run, next) && run.finishedAt === null) await this.send(run, next.case)
  }

  /** Sends the case after the one on screen, if the tester has asked for that. */
  async runAhead(): Promise<void> {
    const run = this.load()
    const { plan, currentCaseId, finishedAt, agent } = run
    if (!plan.runsAhead || !currentCaseId || finishedAt || isStatedFor(agent) || this.bench.runner.hasAhead) return
    const next = nextPending(run, currentCaseId)
    // After an edit, it would spend an attempt on a revision that is on its way out.
    if (!next || next.case.id === currentCaseId || editSince(run, this.bench.skill.inspection.skill)) return
    if (!awaitingReview(run, next)) await this.send(run, next.case, 'test', true)
  }

  setRunsAhead(runsAhead: boolean): void {
    runs.setPlan(this.db, this.id, { ...this.load().plan, runsAhead })
  }

  /** An attempt that helps to explain a miss, on the revision that missed. The case's review is not touched. */
  async explain(caseId: string, purpose: 'explicit' | 'candidate'): Promise<void> {
    const run = this.load()
    if (isStatedFor(run.agent))
      throw new Refusal('This agent gives no evidence to compare.', 'Name the skill in a prompt of your own.')
    await this.send(run, this.entry(run, caseId).case, purpose)
  }

  /** Looking costs nothing: no attempt starts, and a live one goes on. */
  show(caseId: string | null): void {
    runs.setCurrentCase(this.db, this.id, caseId)
  }

  /** Takes up any edit to the skill or its cases. */
  private async catchUp(): Promise<Run> {
    this.assertLatest()
    const inspection = await this.bench.skill.refresh()
    const snapshot = snapshotOf(inspection)
    const run = this.load()
    if (!editSince(run, inspection.skill)) return run
    assertNoFileLost(run, inspection)
    write(this.db, () => {
      saveRevision(this.db, snapshot)
      saveFixtures(this.db, inspection.skill.folder, inspection.skill.cases)
      runs.setRunRevision(this.db, this.id, snapshot.name, snapshot.revision.id)
      runs.setPlan(this.db, this.id, { ...run.plan, requiredServers: requiredServersOf(inspection) })
      runs.setRunCases(this.db, this.id, withCases(run, inspection.skill.cases))
    })
    return this.load()
  }

  /** A new attempt at this case, on the skill as it is now. Earlier attempts stay. */
  async runCase(caseId: string): Promise<void> {
    const before = this.load()
    this.entry(before, caseId)
    const run = await this.catchUp()
    const entry = sameCaseAfter(before, run, caseId)
    if (!entry) {
      this.show(nextPending(run, null)?.case.id ?? null)
      throw new Refusal('That case is no longer in the case files.', 'Put it back, or go on with the others.')
    }
    this.show(entry.case.id)
    if (!(await this.send(run, entry.case))) return
    // Read only now: the tester may have gone on writing while the agent was prepared.
    const after = this.load()
    const [earlier, latest] = testsOf(this.entry(after, entry.case.id)).slice(-2)
    const note = (latest ? earlier : testsOf(this.entry(before, caseId)).at(-1))?.draft?.note
    const attempt = latest ?? earlier
    write(this.db, () => {
      runs.setProgress(this.db, this.id, entry.case.id, 'pending')
      // The score and verdict were about the earlier attempt. The note is the tester's own work, and comes along.
      if (attempt && note) editDraft(this.db, attempt.id, { note })
    })
  }

  private stopIfLive({ attempts }: RunCase): void {
    for (const { id } of attempts) this.bench.runner.stop(id)
  }

  async saveReview(attemptId: string, review: Pick<Review, 'verdict' | 'score' | 'note' | 'ticks'>): Promise<void> {
    const run = this.load()
    const attempt = this.attempt(run, attemptId)
    const entry = this.entry(run, attempt.case.id)
    const isLatest = testsOf(entry).at(-1) === attempt
    // A pasted reply goes on record with its outcome, and a review ends both the draft and the chance to state one.
    if (attempt.draft?.reply?.trim() && eventsOf(attempt.evidence, 'stated').length === 0)
      throw new Refusal('The reply that you pasted has no outcome yet.', 'Say what happened, then save.')
    const last = attempt.reviews.at(-1)
    // The scores on a rubric stand for as long as their rounded mean does.
    const scoring = last?.score === review.score ? last.scoring : null
    // Stopped first, so that the suggestion on record is the one that the final evidence gives.
    if (isLatest) this.stopIfLive(entry)
    const suggested = suggestVerdict(judgeAttempt(loadAttempt(this.db, attemptId), review.ticks), review.score)
    const isChosen = review.verdict !== suggested || review.verdict === draftOf(attempt).verdict
    try {
      write(this.db, () => {
        addReview(this.db, attemptId, { ...review, isChosen, scoring, suggested, ...currentTester(this.db) })
        if (isLatest) runs.setProgress(this.db, this.id, entry.case.id, 'done')
      })
    } catch (error) {
      const { message, remedy } = problemOf(error)
      throw new Refusal(`The review was not saved. ${message}`, remedy)
    }
    if (isLatest) await this.advance(entry.case.id)
  }

  async skip(caseId: string): Promise<void> {
    const run = this.load()
    const entry = this.entry(run, caseId)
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
    await this.advance(null)
  }

  async tryPrompt({ prompt, expect }: NewCase): Promise<void> {
    const run = await this.catchUp()
    const id = promptId(prompt)
    const known = activeCases(run).find((entry) => entry.case.id === id)
    if (!known?.case.source) {
      const unlisted: Case = { id, prompt, expect, golden: false, expectations: [], source: null }
      const others = run.cases.filter((entry) => entry.case.id !== id)
      runs.setRunCases(this.db, this.id, [...others, { case: unlisted, progress: 'pending' }])
    }
    await this.runCase(id)
  }

  /** Writes an unlisted prompt to the case files. Its attempts stay with it. */
  async keepCase(caseId: string): Promise<void> {
    const run = this.load()
    const { case: unlisted } = this.entry(run, caseId)
    if (unlisted.source) return
    const { skill } = await this.bench.skill.refresh()
    const { prompt, expect } = unlisted
    if (!skill.cases.some(({ id }) => id === caseId))
      await this.bench.skill.editCases('keeping a case', (edit) => edit.add([tidied({ prompt, expect })]))
    this.takeCases()
  }

  /** After a change to the case files that was made from within the walkthrough. */
  takeCases(): void {
    const { inspection } = this.bench.skill
    const { skill } = inspection
    const run = this.load()
    if (runs.latestRun(this.db, skill.folder, 'walkthrough') !== this.id) return
    assertNoFileLost(run, inspection)
    saveFixtures(this.db, skill.folder, skill.cases)
    runs.setRunCases(this.db, this.id, withCases(run, skill.cases))
  }

  /** The tester's word, for a manual or custom agent. It can be corrected until the attempt is reviewed. */
  async stateOutcome(attemptId: string, outcome: Outcome, reply: string): Promise<void> {
    const attempt = this.attempt(this.load(), attemptId)
    if (!isStatedFor(attempt.agent) || attempt.reviews.length > 0) {
      throw new Refusal('The outcome of this attempt is already on record.', 'Run the case again to state another.')
    }
    const observations: Observation[] = [
      { type: 'prompt', text: attempt.case.prompt },
      { type: 'stated', outcome },
      ...(reply.trim() ? [{ type: 'reply', text: reply } as const] : []),
      ...(await replyTestsOf(attempt.case))(reply),
      { type: 'turn-ended', failure: null },
    ]
    const evidence: Evidence = observations.map((observation) => ({ ...observation, turn: 1, at: 0 }))
    write(this.db, () => {
      clearEvidence(this.db, attemptId)
      addEvents(this.db, attemptId, evidence)
      endAttempt(this.db, attemptId)
    })
  }

  finish(): void {
    this.bench.runner.stopAll()
    write(this.db, () => {
      this.show(null)
      runs.setFinished(this.db, this.id, true)
    })
  }
}
