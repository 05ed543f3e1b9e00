import { basename } from 'node:path'
import type { GateFacts } from '../../domain/gate/blocker'
import { nextStepOf, readinessOf, walkDue } from '../../domain/gate/readiness'
import { releaseOf } from '../../domain/gate/release'
import { dueSizeOf, samplesDue, type SamplesDue } from '../../domain/gate/samples-due'
import type { RowRelease } from '../../domain/model/library'
import { placeOf } from '../../domain/model/target'
import { countResults, scriptStatus } from '../../domain/model/scripts'
import type { Finding } from '../../domain/model/skill'
import { estimateOf } from '../../domain/model/statistics'
import { isMisroute } from '../../domain/results/routing'
import { blockerText } from '../../messages/blocker'
import { problemOf } from '../../messages/problem'
import { referencesOf } from '../changes/references'
import type { CheckContext } from '../checks'
import type { Member } from '../checks/collection'
import { inspectSkill, type Inspection } from '../checks/inspect'
import { memberOf } from '../checks/library'
import { pathFrom } from '../paths'
import { gatherFacts } from '../release'
import type { Gathered } from '../release/gathered'
import { choicesFor } from '../release/view'
import { learnSkills } from '../secrets/sources'
import type { SkillContent } from '../skills/content'
import type { Db } from '../store/database'
import { maskOf } from '../store/masking'
import { outsidePathsOf } from '../workspaces/outside'
import { dueTraitsOf } from './due-traits'
import type { Known } from './stamp'

/** What the board keeps of a skill. Its files' text is let go. */
export interface Assessed {
  readonly known: Known
  readonly findings: readonly Finding[]
  readonly member: Member | null
  readonly cases: number
  readonly scripts: number
  readonly release: RowRelease
  /** The release check ended in an error, which `release.why` has. */
  readonly isUndecided: boolean
}

/** What `skillwalk gate` goes by. Requirements only add to a blocker's remedy, so no program is asked. */
export function gatherPlainly(db: Db, inspection: Inspection): Promise<Gathered> {
  const standpoint = { inspection, requirements: [], areScriptsRunning: false, onDigesting: () => undefined }
  return gatherFacts(db, standpoint)
}

function rowReleaseOf(db: Db, { facts, folder }: Gathered, { skill }: Inspection): RowRelease {
  const release = releaseOf(facts)
  const { gate, scripts, cases, figures } = release
  const [first] = gate.blockers
  const tests = scripts && { ...countResults(scripts), status: scriptStatus(scripts) }
  const isUsable = ({ target }: SamplesDue): boolean =>
    !facts.declared.some((each) => each.problem && each.target.key === target?.key)
  const toSample = samplesDue(facts, gate).filter(isUsable)
  const inState = (wanted: string): number => cases.filter(({ state }) => state === wanted).length
  return {
    ...{ readiness: readinessOf(gate), step: nextStepOf(gate) },
    ...{ blockers: gate.blockers.length, waived: gate.waived.length },
    why: first ? blockerText(first).message : '',
    signedBy: gate.signOff?.tester ?? null,
    scripts: tests && { status: tests.status, count: tests.passed, of: tests.passed + tests.failed },
    cases: { passed: inState('pass'), failed: inState('fail') },
    triggerRate: figures.triggerRate,
    toWalk: facts.skill.revision ? walkDue(gate).caseIds.length : 0,
    toSample: dueSizeOf(toSample),
    hasTargets: facts.declared.length > 0,
    ...dueTraitsOf(skill, release, toSample, () => choicesFor(db, folder, release)),
  }
}

const undecided = (error: unknown): RowRelease => ({
  ...{ readiness: 'blocked', step: 'see-blocker', why: problemOf(error).message, blockers: 1, waived: 0 },
  ...{ signedBy: null, scripts: null, cases: { passed: 0, failed: 0 }, triggerRate: estimateOf([]) },
  ...{ toWalk: 0, toSample: dueSizeOf([]), hasTargets: false },
})

function pinsIn({ digests, declared }: GateFacts): Known['pins'] {
  const bearing = digests.filter((each) => each.purpose === 'test' || isMisroute(each))
  const targets = new Set(bearing.map(({ target }) => target))
  const all = [
    ...[...targets].flatMap(({ pins }) => pins),
    // As written, since a file that is missing has no pin yet.
    ...declared.flatMap(({ written }) => [
      ...(written.with ?? []).map((from) => ({ kind: 'neighbour', from }) as const),
      ...(['rule', 'mcp'] as const).map((kind) => ({ kind, from: written[kind] })),
    ]),
  ].flatMap(({ kind, from }) => (from ? [{ kind, from }] : []))
  return [...new Map(all.map((pin) => [placeOf(pin), pin])).values()]
}

function usedBy({ folder, repository, settings, cases }: SkillContent): string[] {
  const named = [...Object.keys(settings.caseFiles), ...(cases.outside ?? [])]
  return [...new Set([...named, ...outsidePathsOf(folder, repository, cases)])]
}

/** Checks a skill, and asks the release check about it. It never throws, so that one skill cannot stop a library. */
export async function assess(db: Db, folder: string, context: CheckContext): Promise<Assessed> {
  let inspection: Inspection | undefined
  let decided: Pick<Assessed, 'release' | 'isUndecided'> & Pick<Known, 'pins' | 'mentioned'>
  try {
    inspection = await inspectSkill(folder, context)
    const gathered = await gatherPlainly(db, inspection)
    const { facts } = gathered
    // A blocker may quote a prompt, and the rows are stored.
    if (facts.skill.cases.length > 0) learnSkills(maskOf(db), [folder])
    const references = new Set(inspection.subject && referencesOf(inspection.subject))
    const mentioned = [...references].map((path) => pathFrom(folder, path))
    decided = { release: rowReleaseOf(db, gathered, inspection), pins: pinsIn(facts), mentioned, isUndecided: false }
  } catch (error) {
    decided = { release: undecided(error), pins: [], mentioned: [], isUndecided: true }
  }
  const { pins, mentioned, ...rest } = decided
  const { skill, subject } = inspection ?? {}
  // A slice of a string keeps the whole file alive. A clone does not.
  return structuredClone({
    ...rest,
    known: {
      name: skill?.name ?? basename(folder),
      used: subject ? usedBy(subject) : [],
      ...{ mentioned, pins },
    },
    findings: skill?.findings ?? [],
    member: subject ? memberOf(subject) : null,
    cases: skill?.cases.length ?? 0,
    scripts: skill?.scripts.length ?? 0,
  })
}
