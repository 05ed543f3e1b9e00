// Beside each copy of a zip lies a note of where it came from.
import { realpathSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { parseJson } from '../../domain/model/json'
import type { ZipCopy } from '../../domain/model/pack'
import { replaceFile } from '../files/text'
import { pathFrom } from '../paths'
import { textAt } from '../skills/origin'

const Note = z.object({ zip: z.string(), edited: z.string().nullable() })

export const copiesIn = (dataFolder: string): string => join(realpathSync.native(dataFolder), 'unpacked')
export const noteOf = (copy: string): string => `${copy}.json`

export function noteCopy(copy: string, note: z.infer<typeof Note>): void {
  replaceFile(noteOf(copy), JSON.stringify(note))
}

/** Null unless this folder lies in a copy. */
export function zipCopyAt(folder: string, dataFolder: string): ZipCopy | null {
  const id =
    /[/\\]unpacked[/\\]/.test(folder) && /^[\da-f]+-\d+(?=\/|$)/.exec(pathFrom(copiesIn(dataFolder), folder))?.[0]
  const note = id && Note.safeParse(parseJson(textAt(noteOf(join(copiesIn(dataFolder), id))))).data
  return note ? { ...note, folder } : null
}
