import { closeSync, openSync, readSync } from 'node:fs'
import { join } from 'node:path'
import { ZIP_NAME } from '../../domain/model/pack'

/** In an extra field of a pack's first entry, which other programs skip. */
export const PACK_MARK = { id: 0x5753, text: 'skillwalk-pack' }

const NAME_AT = 30
const LOOKED_AT = 2048

/** Whether `pack` made this file of this skill. A pack of another skill may well be one of its assets. */
export function isPackOf(name: string, folder: string, path: string): boolean {
  if (!ZIP_NAME.test(path)) return false
  const head = Buffer.alloc(LOOKED_AT)
  try {
    const file = openSync(join(folder, path), 'r')
    readSync(file, head)
    closeSync(file)
  } catch {
    // The snapshot reports a file that cannot be read.
    return false
  }
  const markAt = NAME_AT + head.readUInt16LE(26) + 4
  return (
    head.toString('utf8', NAME_AT).startsWith(`${name.normalize('NFC')}/`) &&
    head.toString('latin1', markAt).startsWith(PACK_MARK.text)
  )
}
