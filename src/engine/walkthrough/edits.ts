// How an edit to the skill or its cases gets into a walkthrough that has begun.
import type { NewCase } from '../../domain/contract/calls'
import { faultsAmong, type Case } from '../../domain/model/case'
import { mockedIn } from '../../domain/model/mocks'
import { withRemarkApart } from '../../domain/model/remark'
import type { Run } from '../../domain/model/run'
import { activeCases } from '../../domain/results/summary'
import { editSince, withCases } from '../../domain/results/walking'
import { refusal } from '../../messages/problem'
import { requiredServersOf, snapshotOf } from '../attempts/planning'
import { promptId } from '../cases/format'
import { suiteMocksFor } from '../cases/mocks'
import type { Inspection } from '../checks/inspect'
import { saveFixtures } from '../delivery/fixtures'
import { learnSkills } from '../secrets/sources'
import { write, type Db } from '../store/database'
import { maskOf } from '../store/masking'
import { isSavedExactly, saveRevision } from '../store/revisions'
import { setPlan, setRunCases, setRunRevision } from '../store/runs'
import type { HeldRun } from './held-run'

/** A syntax error in a case file must not look as if all its cases were removed. */
function assertNoFileLost(run: Run, { skill }: Inspection): void {
  const filesOf = (cases: readonly Case[]): (string | undefined)[] => cases.map(({ source }) => source?.file)
  const [before, after] = [filesOf(activeCases(run).map((entry) => entry.case)), filesOf(skill.cases)]
  const lost = faultsAmong(skill.caseProblems).find(({ file }) => before.includes(file) && !after.includes(file))
  if (lost) throw refusal('walking.broken-case-file', { file: lost.file, line: lost.line, cause: lost.message })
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

/** A new execute bit or line ending makes no new revision, but may fix a script. False if there was no such change. */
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
    setPlan(db, run.id, {
      ...run.plan,
      requiredServers: requiredServersOf(inspection),
      mocked: mockedIn(inspection.skill.cases),
    })
  })
}

/** Returns the id of its case, which may be one that is listed after all. */
export function takeUpPrompt(db: Db, held: HeldRun, folder: string, given: NewCase): string {
  const { run } = held
  const asked = withRemarkApart(given)
  const id = promptId(asked.prompt)
  if (activeCases(run).some((entry) => entry.case.id === id && entry.case.source)) return id
  const unlisted = suiteMocksFor({ id, ...asked, golden: false, expectations: [], source: null }, folder)
  saveFixtures(db, folder, [unlisted])
  const others = run.cases.filter((entry) => entry.case.id !== id)
  setRunCases(db, run.id, [...others, { case: unlisted, progress: 'pending' }])
  held.forget()
  return id
}
