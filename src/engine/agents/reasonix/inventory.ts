// As it starts, Reasonix asks some programs for their versions. It keeps the answers, but for that workspace alone.
import { createHash } from 'node:crypto'
import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { parseJson } from '../../../domain/model/json'
import type { Place } from '../agent'
import { writePrivately } from '../channels'
import { entriesOf } from '../user-files'
import { ownFolder } from './home'

export const INVENTORIED = ['go', 'python3', 'python', 'node', 'npm', 'rustc', 'cargo', 'git', 'make', 'rg', 'docker']

/** A program that was slow to answer is asked again. */
const Result = z.looseObject({ Error: z.string().refine((error) => error !== 'timeout') })
const Snapshot = z.looseObject({ fingerprint: z.string(), results: z.array(Result) })

const folderIn = (place: Place): string => join(ownFolder(place), 'cache', 'environment')

/** Hands one attempt's answers to the later ones. Reasonix passes over a file that it does not expect. */
export class Inventory {
  private kept: { readonly snapshot: z.infer<typeof Snapshot>; readonly workspace: string } | undefined

  keep(place: Place): void {
    if (this.kept) return
    const path = entriesOf(folderIn(place)).find((each) => each.endsWith('.json'))
    const snapshot = path && Snapshot.safeParse(parseJson(readFileSync(path, 'utf8'))).data
    if (snapshot) this.kept = { snapshot, workspace: place.workspace }
  }

  give(place: Place): void {
    if (!this.kept) return
    const { snapshot, workspace } = this.kept
    const fingerprint = snapshot.fingerprint.replaceAll(workspace, () => place.workspace)
    const name = `probes-${createHash('sha256').update(fingerprint).digest('hex').slice(0, 16)}.json`
    mkdirSync(folderIn(place), { recursive: true })
    writePrivately(folderIn(place), name, { ...snapshot, fingerprint })
  }
}
