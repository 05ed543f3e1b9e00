// How an edit to the skill or its cases gets into a walkthrough that has begun.
import type { NewCase } from '../../domain/contract/calls'
import { faultsAmong, type Case } from '../../domain/model/case'
import { Refusal } from '../../messages/problem'
import { withRemarkApart } from '../../domain/model/remark'
import type { Run } from '../../domain/model/run'
import { activeCases } from '../../domain/results/summary'
import { editSince, withCases } from '../../domain/results/walking'
import { words } from '../../messages/say'
import { requiredServersOf, snapshotOf } from '../attempts/planning'
import { promptId } from '../cases/format'
import type { Inspection } from '../checks/inspect'
import { saveFixtures } from '../delivery/fixtures'
import { learnSkills } from '../secrets/sources'
import { write, type Db } from '../store/database'
import { maskOf } from '../store/masking'
import { isSavedExactly, saveRevision } from '../store/revisions'
import { setPlan, setRunCases, setRunRevision } from '../store/runs'
import type { HeldRun } from './held-run'

/** A slip in a case file must not pass for the removal of all its cases. */
function assertNoFileLost(run: Run, { skill }: Inspection): void {
  const filesOf = (cases: readonly Case[]): (string | undefined)[] => cases.map(({ source }) => source?.file)
  const [before, after] = [filesOf(activeCases(run).map((entry) => entry.case)), filesOf(skill.cases)]
  const lost = faultsAmong(skill.caseProblems).find(({ file }) => before.includes(file) && !after.includes(file))
  if (lost)
    throw new Refusal({
      message: `${lost.file}:${lost.line}: ${words(lost.message)}`,
      remedy: 'Correct the file, then run the case again.',
    })
}

export function takeUpCases(db: Db, held: HeldRun, inspection: Inspection): void {
  const { run } = held
  const { folder, cases } = inspection.skill
  learnSkills(maskOf(db), [folder])
  assertNoFileLost(run, inspection)
  saveFixtures(db, folder, cases)
  setRunCases(db, run.id, withCases(run, cases))
  held.forget()
}

/** An execute bit or other line ends make no new revision, and may still mend a script. False if there was no such change. */
export function takeUpBytes(db: Db, { run }: HeldRun, inspection: Inspection): boolean {
  const snapshot = snapshotOf(inspection)
  if (snapshot.revision.id !== run.revision.id || isSavedExactly(db, snapshot)) return false
  saveRevision(db, snapshot)
  return true
}

/** The cases, and the revision that new attempts get. */
export function takeUpEdit(db: Db, held: HeldRun, inspection: Inspection): void {
  const snapshot = snapshotOf(inspection)
  const { run } = held
  if (!editSince(run, inspection.skill)) return
  write(db, () => {
    takeUpCases(db, held, inspection)
    saveRevision(db, snapshot)
    setRunRevision(db, run.id, snapshot.name, snapshot.revision.id)
    setPlan(db, run.id, { ...run.plan, requiredServers: requiredServersOf(inspection) })
  })
}

/** Returns the id of its case, which may be one that is listed after all. */
export function takeUpPrompt(db: Db, held: HeldRun, given: NewCase): string {
  const { run } = held
  const asked = withRemarkApart(given)
  const id = promptId(asked.prompt)
  if (activeCases(run).some((entry) => entry.case.id === id && entry.case.source)) return id
  const unlisted: Case = { id, ...asked, golden: false, expectations: [], source: null }
  const others = run.cases.filter((entry) => entry.case.id !== id)
  setRunCases(db, run.id, [...others, { case: unlisted, progress: 'pending' }])
  held.forget()
  return id
}
