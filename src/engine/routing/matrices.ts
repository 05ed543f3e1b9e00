import type { ShownMatrix } from '../../domain/contract/routing'
import { worstOf } from '../../domain/judge/judgement'
import type { Case } from '../../domain/model/case'
import { toldIn } from '../../domain/model/evidence'
import { groupBy } from '../../domain/model/group'
import type { Pin } from '../../domain/model/plan'
import { changedPin, type Target } from '../../domain/model/target'
import { byTime, type Digest } from '../../domain/results/digest'
import { isMisrouted, libraryPin, matrixOf, withoutLibrary, type Pair } from '../../domain/results/routing'
import { readPinned } from '../attempts/pins'
import { copiesIn } from '../attempts/staging'
import { whenDigested } from '../release/digesting'
import { loadAttempt } from '../store/attempts'
import type { Db } from '../store/database'
import { loadDigests } from '../store/digests'
import { loadRevisionFiles } from '../store/revisions'
import { libraryRevisionOf, routedSkills } from '../store/routing'
import { faultsOfLibrary } from './planning'
import { describedIn, pinOf, type Described } from './roster'
import type { Entrant, Survey } from './survey'

const ENDING_LETTERS = 20

/** By folder: each member's routing attempts in this library, whichever checkout or machine made them. */
export async function routingDigests(db: Db, survey: Survey): Promise<Map<string, Digest[]>> {
  const ids = routedSkills(db)
  const found = new Map<string, Digest[]>()
  for (const member of survey.members) {
    const id = ids.get(member.folder)
    if (!id) continue
    const { from } = pinOf(survey, member.folder)
    // The same skills may have been routed from a folder above or below.
    const isOfLibrary = (pin: Pin | undefined): boolean => pin?.from === from || pin?.hash === survey.key
    const all = await whenDigested(
      db,
      id,
      () => undefined,
      () => loadDigests(db, id),
    )
    const own = all.flat().filter((each) => each.purpose === 'routing' && isOfLibrary(libraryPin(each)))
    // With the same descriptions, another workspace leaves only this skill's attempts out of date.
    const isOutdated = (each: Digest): boolean =>
      libraryPin(each)?.hash === survey.key && each.revision.triggering !== member.ownTriggering
    found.set(
      member.folder,
      own.filter((each) => !isOutdated(each)),
    )
  }
  return found
}

/** By what one of its attempts was really told. Agents differ in what they escape, so only letters are compared. */
function wasCut(db: Db, { prompts, isNameOnly }: Pair, description: string): boolean {
  const id = prompts[0]?.attemptIds[0]
  const told = !isNameOnly && id && toldIn(loadAttempt(db, id).evidence)
  const letters = (text: string): string => text.replace(/&#?\w+;|[^\p{L}\p{N}]/gu, '')
  return Boolean(told && !letters(told.text).includes(letters(description).slice(-ENDING_LETTERS)))
}

function changedSince(tested: ReadonlyMap<string, Described>, { members }: Survey): string[] {
  const now = new Map(members.map((each) => [each.name, each]))
  const names = new Set([...tested.keys(), ...now.keys()])
  return [...names].filter((name) => tested.get(name)?.triggering !== now.get(name)?.triggering).sort()
}

/**
 * One matrix for each agent and its settings, the newest first. It has the attempts that were made with today's descriptions,
 * or else with the last that were tested. `casesOf` says which cases a skill's row is about on a target.
 */
export function matricesOf(
  db: Db,
  survey: Survey,
  digests: ReadonlyMap<string, readonly Digest[]>,
  casesOf: (member: Entrant, target: Target) => readonly Case[] = ({ cases }) => cases,
): ShownMatrix[] {
  const all = survey.members.flatMap(
    (member) => digests.get(member.folder)?.map((digest) => ({ member, digest })) ?? [],
  )
  all.sort((a, b) => byTime(a.digest, b.digest))
  const byTarget = [...groupBy(all, ({ digest }) => digest.target.key).values()].flatMap((own) =>
    own.slice(-1).map(({ member, digest: last }) => ({ own, member, last, target: withoutLibrary(last.target) })),
  )
  const isWhole = faultsOfLibrary(survey).length === 0
  byTarget.sort((a, b) => byTime(b.last, a.last))
  return [...groupBy(byTarget, ({ target }) => target.key).values()].flatMap((states) => {
    const current = states.find(({ last }) => libraryPin(last)?.hash === survey.key)
    return (current ? [current] : states.slice(0, 1)).map(({ own, member, last, target }): ShownMatrix => {
      const tested = current
        ? new Map(survey.members.map((each) => [each.name, each]))
        : describedIn(copiesIn(loadRevisionFiles(db, libraryRevisionOf(db, last.runId) ?? '')))
      const byMember = groupBy(own, (each) => each.member)
      const rows = survey.members.map((each) => ({
        ...{ name: each.name, cases: casesOf(each, target) },
        digests: byMember.get(each)?.map(({ digest }) => digest) ?? [],
      }))
      const matrix = matrixOf(rows, new Set(tested.keys()))
      const missed = new Map(matrix.pairs.filter(isMisrouted).map((pair) => [pair.expected, pair]))
      const setting = changedPin(target, readPinned(member.folder, target.pins))
      return {
        ...{ ...matrix, target, at: last.startedAt },
        verdict: worstOf([matrix.verdict, isWhole ? 'pass' : 'not-measured']),
        changed: [...changedSince(tested, survey), ...(setting ? [setting.name] : [])],
        descriptions: Object.fromEntries([...tested].map(([name, { description }]) => [name, description])),
        cut: [...missed].flatMap(([name, pair]) => (wasCut(db, pair, tested.get(name)?.description ?? '') ? name : [])),
      }
    })
  })
}
