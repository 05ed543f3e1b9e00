import { parseXml, XmlError, type XmlElement } from '@rgrove/parse-xml'
// Its Node build declares a `require` that clashes with the bundle's.
import { unzipSync, zipSync, type Unzipped, type UnzipFileInfo } from 'fflate/browser'
import { posix } from 'node:path'
import { unescape } from 'node:querystring'
import { inMegabytes, LIMITS } from '../../domain/model/limits'
import { messageOf } from '../../domain/model/problem'
import { clip } from '../../domain/model/words'
import { phrase } from '../../messages/phrase'
import { damaged, NotOpened, unread } from './content'
import { childrenOf, nameOf } from './xml'

export interface Relation {
  readonly id: string
  /** The last word of its type's address, such as `slide`. */
  readonly type: string
  readonly path: string
}

/** The container of Office 97 files, and of newer ones that have a password. */
const COMPOUND_FILE = Buffer.from('d0cf11e0a1b11ae1', 'hex')
const ENCRYPTED = Buffer.from('EncryptedPackage', 'utf16le')

/** fflate never gives an entry more room than it declares, so the declared sizes are enough to stop a zip bomb. */
function unpacked(bytes: Buffer): Unzipped {
  if (bytes.subarray(0, 8).equals(COMPOUND_FILE))
    throw bytes.includes(ENCRYPTED) ? unread(phrase('document.encrypted')) : damaged(phrase('document.old-format'))
  if (bytes.toString('latin1', 0, 2) !== 'PK') throw damaged(phrase('document.not-office'))
  const used = { all: 0, xml: 0, entries: 0 }
  const limits = { all: LIMITS.producedBytes, xml: LIMITS.documentXmlBytes, entries: LIMITS.documentEntries }
  function admit({ name, size, originalSize }: UnzipFileInfo): boolean {
    used.all += Math.max(size, originalSize)
    used.xml += /\.(xml|rels)$/i.test(name) ? Math.max(size, originalSize) : 0
    if (used.all <= limits.all && used.xml <= limits.xml && ++used.entries <= limits.entries) return false
    const values = { all: inMegabytes(limits.all), xml: inMegabytes(limits.xml), entries: limits.entries }
    throw unread(phrase('document.unpacks-too-large', values))
  }
  try {
    // The first pass only adds up the sizes.
    unzipSync(bytes, { filter: admit })
    return unzipSync(bytes)
  } catch (error) {
    throw error instanceof NotOpened ? error : damaged(phrase('document.bad-zip', { cause: messageOf(error) }))
  }
}

function decoded(bytes: Buffer): string {
  const marked = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)]
  const declared = /^<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i.exec(bytes.toString('latin1', 0, 100))?.[1]
  return new TextDecoder(marked ?? declared ?? 'utf-8').decode(bytes)
}

/** An Office file: a zip of XML parts that refer to each other. The parts' names ignore letter case. */
export class Archive {
  private readonly entries: Unzipped
  private readonly byName: ReadonlyMap<string, Uint8Array>

  constructor(bytes: Buffer) {
    this.entries = unpacked(bytes)
    const named = Object.entries(this.entries)
    this.byName = new Map(named.map(([name, entry]) => [unescape(name).replaceAll('\\', '/').toLowerCase(), entry]))
    this.xml('[Content_Types].xml')
  }

  bytes(path: string): Buffer | undefined {
    const entry = this.byName.get(path.toLowerCase())
    return entry && Buffer.from(entry.buffer, entry.byteOffset, entry.length)
  }

  /** As strict as Office, which refuses a file over one stray `&`. */
  xml(path: string): XmlElement {
    const bytes = this.bytes(path)
    const part = clip(path, 100)
    try {
      const root = bytes && parseXml(decoded(bytes)).root
      if (root) return root
    } catch (error) {
      if (!(error instanceof XmlError)) throw error
      throw damaged(phrase('document.bad-xml', { part, cause: clip(error.message.split('\n')[0] ?? '', 160) }))
    }
    throw damaged(phrase('document.missing-part', { part }))
  }

  /** The parts that a part refers to. What lies outside the file is never followed. */
  relations(from: string, ...types: string[]): Relation[] {
    const folder = posix.dirname(`/${from}`)
    const list = posix.join(folder, '_rels', `${posix.basename(from)}.rels`).slice(1)
    return childrenOf(this.bytes(list) && this.xml(list))
      .filter(({ attributes }) => attributes['TargetMode'] !== 'External')
      .map(({ attributes: { Id = '', Type = '', Target = '' } }) => ({
        id: Id,
        type: posix.basename(Type),
        path: posix.resolve(folder, unescape(Target)).slice(1),
      }))
      .filter(({ type }) => types.length === 0 || types.includes(type))
  }

  /** The part that the file starts from, whose root element shows which program it is for. */
  main(rootName: string): { readonly path: string; readonly root: XmlElement } {
    const path = this.relations('', 'officeDocument')[0]?.path
    if (!path) throw damaged(phrase('document.missing-part', { part: '_rels/.rels' }))
    const root = this.xml(path)
    if (nameOf(root) !== rootName) throw damaged(phrase('document.other-kind'))
    return { path, root }
  }

  /** For a library that unzips by itself, and has no limits. */
  repacked(): Buffer {
    return Buffer.from(zipSync(this.entries, { level: 0 }))
  }
}
