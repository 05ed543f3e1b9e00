import type { Blocker } from '../domain/gate/blocker'
import { verdictOfGate } from '../domain/gate/gate'
import { releaseOf, type Release } from '../domain/gate/release'
import type { SignOff } from '../domain/gate/sign-off'
import { LIMITS } from '../domain/model/limits'
import { revisionLabel, shortRevision } from '../domain/model/skill'
import { snapshotOf } from '../engine/attempts/planning'
import { userEnvironment } from '../engine/process/environment'
import { signOff } from '../engine/release/signing'
import { saveReviews } from '../engine/review-file'
import { findSkill } from '../engine/skills/discovery'
import { closeDatabase } from '../engine/store/owners'
import { blockerText } from '../messages/blocker'
import { wordedRelease } from '../messages/gate'
import { refusal } from '../messages/problem'
import { say, words } from '../messages/say'
import { labelled, type Row } from './columns'
import { gather } from './gathering'
import { openStore } from './opening'
import { EXIT, EXIT_FOR, print, printJson, type Exit, type JsonOption } from './output'
import { savedText, tellIfUnsaved } from './save-reviews'

export interface SignOffOptions extends JsonOption {
  readonly tester: string
  readonly note?: string
  readonly waive?: readonly string[]
  readonly revision?: string
  readonly save?: boolean
}

const LONGEST_NAME = 100

/** A blocker's id changes with its evidence, so an old `--waive` never covers a new failure. */
function reasonsOf(given: readonly string[], blockers: readonly Blocker[]): Map<string, string> {
  const reasons = new Map<string, string>()
  for (const text of given) {
    const [, start = '', reason = ''] = /^\s*([\da-f]{6,})\s*=\s*(\S[^]*?)\s*$/.exec(text) ?? []
    if (!reason) throw refusal('signing.bad-waiver', { text })
    const [blocker, another] = blockers.filter(({ id }) => id.startsWith(start))
    if (!blocker || another) throw refusal('signing.unknown-blocker', { id: start })
    if (reasons.has(blocker.id)) throw refusal('signing.waived-twice', { id: start })
    reasons.set(blocker.id, reason)
  }
  return reasons
}

function printUnwaived(name: string, blockers: readonly Blocker[]): void {
  print(say('signing.blocked', { name, count: blockers.length }))
  const rows = blockers.map((each): Row => {
    const { message, remedy } = blockerText(each)
    return [each.id, words(message), words(remedy)]
  })
  for (const row of labelled(rows, 18)) print(`\n${row}`)
  print(`\n${say('signing.how-to-waive', { id: blockers[0]?.id })}`)
}

function printSigned(name: string, tester: string, { gate: { waived } }: Release): void {
  print(say('signing.signed', { name, tester, waived: waived.length }))
  const rows = waived.map((each): Row => [say('cli.gate.waived'), words(blockerText(each).message), each.reason])
  for (const row of labelled(rows, 13)) print(`\n${row}`)
}

export function signerOf({ tester: typed, note = '', waive = [] }: SignOffOptions): Pick<SignOff, 'tester' | 'note'> {
  const tester = typed.trim()
  if (!tester || tester.length > LONGEST_NAME) throw refusal('signing.bad-tester', { most: LONGEST_NAME })
  if ([note, ...waive].some(({ length }) => length > LIMITS.noteCharacters))
    throw refusal('signing.too-long', { most: LIMITS.noteCharacters })
  return { tester, note }
}

export async function signOffSkill(given: string, options: SignOffOptions): Promise<Exit> {
  const { waive = [], revision: seen, json } = options
  const { tester, note } = signerOf(options)
  const folder = await findSkill(given)
  const db = openStore()
  try {
    const { inspection, gathered } = await gather(db, folder)
    const { revision } = snapshotOf(inspection)
    if (seen !== undefined && !(revision.id.startsWith(seen) && seen.startsWith(shortRevision(revision.id))))
      throw refusal('signing.other-version', { given: seen, version: shortRevision(revision.id) })
    const before = releaseOf(gathered.facts)
    const reasons = reasonsOf(waive, before.gate.blockers)
    const unwaived = before.gate.blockers.filter(({ id }) => !reasons.has(id))
    const signed = unwaived.length === 0
    if (signed) signOff(db, inspection, gathered, { revisionId: revision.id, tester, note, reasons })
    const after = signed ? (await gather(db, folder)).gathered : null
    const saved = after && options.save ? saveReviews(after, await userEnvironment(true)) : undefined
    const release = after ? releaseOf(after.facts) : before
    const name = `${inspection.skill.name} ${revisionLabel(revision)}`
    if (json) await printJson(() => ({ ...wordedRelease(release), signed, saved }))
    else if (signed) printSigned(name, tester, release)
    else printUnwaived(name, unwaived)
    if (saved && !json) print(`\n${savedText(inspection.skill.name, saved)}`)
    if (after && !saved) tellIfUnsaved(after)
    return signed ? EXIT.passed : EXIT_FOR[verdictOfGate({ ...before.gate, blockers: unwaived })]
  } finally {
    closeDatabase(db)
  }
}
