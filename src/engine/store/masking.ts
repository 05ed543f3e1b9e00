// No secret is stored. What an attempt must get exactly is also held, in memory, for as long as the database is open.
import { caseKey, type Case } from '../../domain/model/case'
import type { CustomAgent, Plan } from '../../domain/model/plan'
import { maskedContent } from '../secrets/content'
import { maskedCase } from '../secrets/evidence'
import { Mask } from '../secrets/mask'
import { secretsIn } from '../secrets/values'
import type { Db } from './database'

/** The originals of what was stored masked. */
interface Withheld {
  /** By hash. */
  readonly files: Map<string, Buffer>
  /** By key. */
  readonly cases: Map<string, Case>
  /** By what was stored. */
  readonly texts: Map<string, string>
}

const all = new WeakMap<Db, Withheld & { readonly mask: Mask }>()

function maskingOf(db: Db): Withheld & { readonly mask: Mask } {
  const own = all.get(db) ?? { mask: new Mask(), files: new Map(), cases: new Map(), texts: new Map() }
  all.set(db, own)
  return own
}

/** It knows what `learnSecrets` has taught it. */
export const maskOf = (db: Db): Mask => maskingOf(db).mask

export const withheldFrom: (db: Db) => Withheld = maskingOf

export function fileToStore(db: Db, hash: string, content: Buffer): Buffer {
  const masked = maskedContent(maskOf(db), content)
  if (masked !== content) withheldFrom(db).files.set(hash, content)
  return masked
}

export function caseToStore(db: Db, snapshot: Case): Case {
  const masked = maskedCase(maskOf(db), snapshot)
  if (masked !== snapshot && !snapshot.key) withheldFrom(db).cases.set(caseKey(snapshot), snapshot)
  return masked
}

export function textToStore(db: Db, text: string): string {
  const masked = maskOf(db).text(text)
  if (masked !== text) withheldFrom(db).texts.set(masked, text)
  return masked
}

/** Of what the tester wrote. Paths and names stay, since a resumed run goes by them. */
export function planToStore(db: Db, plan: Plan): Plan {
  const { agents, setup, sampling } = plan
  return {
    ...plan,
    agents: agents.map((choice) => (choice.custom ? { ...choice, custom: customToStore(db, choice.custom) } : choice)),
    setup: { ...setup, rule: textToStore(db, setup.rule) },
    sampling: sampling?.candidate ? { ...sampling, candidate: maskOf(db).text(sampling.candidate) } : sampling,
  }
}

export function customToStore(db: Db, custom: CustomAgent): CustomAgent {
  const mask = maskOf(db).learn(secretsIn(custom.command))
  const command = mask.all(custom.command)
  if (command !== custom.command) withheldFrom(db).texts.set(JSON.stringify(command), JSON.stringify(custom.command))
  return { ...custom, command }
}
