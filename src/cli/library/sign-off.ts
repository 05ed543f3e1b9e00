import { releaseOf } from '../../domain/gate/release'
import { userEnvironment } from '../../engine/process/environment'
import { signOff } from '../../engine/release/signing'
import { saveReviews, type Saved } from '../../engine/review-file'
import type { Db } from '../../engine/store/database'
import { closeDatabase } from '../../engine/store/owners'
import { wordedRelease } from '../../messages/gate'
import { refusal } from '../../messages/problem'
import { say } from '../../messages/say'
import { gatherEach } from '../gathering'
import { openStore } from '../opening'
import { print, type Exit } from '../output'
import { savedText, tellIfUnsaved } from '../save-reviews'
import { signerOf, type SignOffOptions } from '../sign-off'
import { brokenEntry, printEntries, worstExit } from './entries'
import { gatedOf, printGates, type Gated } from './gate'
import type { Selection } from './selection'

interface Signed extends Gated {
  readonly signed?: boolean
  readonly saved?: Saved | undefined
}

/** One that is signed off keeps its signer, whose waivers would otherwise pass to a person who has not seen them. */
function signReady(db: Db, { folders }: Selection, signer: ReturnType<typeof signerOf>): Promise<Signed[]> {
  return gatherEach<Signed>(
    db,
    folders,
    ({ inspection, gathered }) => {
      const release = releaseOf(gathered.facts)
      const { gate, revision } = release
      const signed = gate.ready && !gate.signOff
      if (signed) signOff(db, inspection, gathered, { ...signer, revisionId: revision?.id ?? '', reasons: new Map() })
      return { ...gatedOf(inspection, release), signed }
    },
    brokenEntry,
  )
}

/** Each skill's release check as it now stands. */
async function afterwards(db: Db, entries: readonly Signed[], { save }: SignOffOptions): Promise<Signed[]> {
  const ready = new Map(entries.filter(({ release }) => release?.gate.ready).map((each) => [each.path, each]))
  const env = await userEnvironment(true)
  const after = await gatherEach<Signed>(
    db,
    [...ready.keys()],
    ({ inspection, gathered }) => {
      const saved = save ? saveReviews(gathered, env) : undefined
      if (!saved) tellIfUnsaved(gathered)
      return { ...gatedOf(inspection, releaseOf(gathered.facts)), saved }
    },
    brokenEntry,
  )
  const byPath = new Map(after.map((each) => [each.path, each]))
  return entries.map((each) => ({ ...each, ...byPath.get(each.path) }))
}

export async function signOffLibrary(library: Selection, options: SignOffOptions): Promise<Exit> {
  const signer = signerOf(options)
  if (options.waive || options.revision !== undefined)
    throw refusal('library.signing.one-skill', { flag: options.waive ? '--waive' : '--revision' })
  const db = openStore()
  const entries = await signReady(db, library, signer)
    .then((signed) => afterwards(db, signed, options))
    .finally(() => closeDatabase(db))
  if (options.json)
    await printEntries(entries, ({ release, signed, saved }) => release && { ...wordedRelease(release), signed, saved })
  else if (entries.length > 0) {
    printGates(library, entries)
    print(
      say('library.signing.signed', { tester: signer.tester, count: entries.filter(({ signed }) => signed).length }),
    )
    for (const { name, saved } of entries) if (saved?.written) print(savedText(name, saved))
  }
  return worstExit(entries)
}
