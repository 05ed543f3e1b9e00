import { buffer } from 'node:stream/consumers'
import { crc32 } from 'node:zlib'
import { fromBufferPromise, getFileNameLowLevel, type Entry, type ZipFile } from 'yauzl'
import { inMegabytes, LIMITS } from '../../domain/model/limits'
import { sum } from '../../domain/model/statistics'
import { refusal, Refusal } from '../../messages/problem'

/** One of a zip's files or folders. */
export interface Listed {
  readonly name: string
  /** A Unix mode, or 0. */
  readonly mode: number
  /** It never takes more memory than the entry declares. */
  readonly read: () => Promise<Buffer>
}

/** Finder writes UTF-8 without this flag, so every name is read as if it had it. */
const UTF8 = 0x800
const STARTS_ENTRY = 0x02014b50

export const tooManyEntries = (zip: string): Refusal => refusal('zip.too-many-files', { zip, limit: LIMITS.zipEntries })

function listed(archive: ZipFile, entry: Entry, zip: string): Listed {
  const file = getFileNameLowLevel(UTF8, entry.fileNameRaw, entry.extraFields, true)
  async function read(): Promise<Buffer> {
    if (!entry.canDecodeFileData()) throw refusal('zip.other-method', { zip, file })
    try {
      const { fileName } = await archive.readLocalFileHeaderPromise(entry)
      const content = await buffer(await archive.openReadStreamPromise(entry))
      // Some programs unpack by this second copy of the name, which has not been checked.
      if (fileName.equals(entry.fileNameRaw) && crc32(content) === entry.crc32) return content
    } catch {
      // Damage has one message, whichever byte it hit.
    }
    throw refusal('zip.damaged-file', { zip, file })
  }
  return { name: file, mode: entry.externalFileAttributes >>> 16, read }
}

async function entriesOf(bytes: Buffer, zip: string): Promise<[ZipFile, Entry[]]> {
  try {
    const archive = await fromBufferPromise(bytes, { decodeStrings: false })
    if (archive.entryCount > LIMITS.zipEntries) throw tooManyEntries(zip)
    const entries: Entry[] = []
    for await (const entry of archive.eachEntry()) entries.push(entry)
    // Another program might go on past a count that is too low, and unpack files that were never checked.
    if (bytes.readUInt32LE(Number(archive.readEntryCursor)) === STARTS_ENTRY) throw refusal('zip.damaged', { zip })
    return [archive, entries]
  } catch (error) {
    if (error instanceof Refusal) throw error
    throw refusal(bytes.toString('latin1', 0, 2) === 'PK' ? 'zip.damaged' : 'zip.not-a-zip', { zip })
  }
}

/** Refuses a zip that is past a limit by its own account. `zip` names it in messages. */
export async function listZip(bytes: Buffer, zip: string): Promise<Listed[]> {
  const [archive, entries] = await entriesOf(bytes, zip)
  const total = (key: 'uncompressedSize' | 'compressedSize'): number => sum(entries.map((entry) => entry[key]))
  if (entries.some((entry) => entry.isEncrypted())) throw refusal('zip.encrypted', { zip })
  if (total('uncompressedSize') > LIMITS.zipBytes)
    throw refusal('zip.too-large', { zip, limit: inMegabytes(LIMITS.zipBytes) })
  // Entries that share their bytes could take any time to inflate.
  if (total('compressedSize') > bytes.length) throw refusal('zip.damaged', { zip })
  return entries.map((entry) => listed(archive, entry, zip))
}
