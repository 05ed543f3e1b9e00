import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { basename } from 'node:path'
import { z } from 'zod'
import { LIMITS } from '../../domain/model/limits'
import { phrase, type Values } from '../../messages/phrase'
import { Refusal, refusal } from '../../messages/problem'
import { hashOfParts } from '../files/hash'
import { bytesIn, LargeJson, type Bytes } from '../files/large-json'
import { assertReadable, reading, readText } from '../files/text'
import { LIBRARY_FORMAT, RECORD_FORMAT, RECORD_VERSION, SEVERAL_MODELS_VERSION } from './version'

/** A record's path, or from a browser its name and text. */
export interface RecordSource {
  readonly name: string
  readonly text?: string | undefined
}

/** Each has the same remedy. */
type Fault =
  | 'damaged'
  | 'not-json'
  | 'not-a-record'
  | 'altered'
  | 'invalid'
  | 'path-outside'
  | 'missing-revision'
  | 'wrong-plan'
  | 'wrong-model'
  | 'wrong-case'
  | 'wrong-hash'
  | 'same-id'

const Head = z.looseObject({ format: z.literal(RECORD_FORMAT), version: z.int() })
const Library = z.object({ format: z.literal(LIBRARY_FORMAT), version: z.int(), skills: z.array(z.unknown()) })
const Listed = z.object({ path: z.string(), error: z.unknown().optional() })
const HEAD_BYTES = 200
/** What is read only when it is wanted: each attempt, and each file's content. */
const BULK = /^(\/otherRuns\/\*)?\/cases\/\*\/attempts\/\*$|^\/blobs\/[^/]*$/

/** A record that is read a part at a time. It is gone through more than once, so it must not change meanwhile. */
export class OpenRecord {
  readonly json: LargeJson
  private readonly bytes: Bytes
  readonly name: string
  private file: number | null = null
  private outlined: unknown

  constructor({ name, text }: RecordSource, part?: Bytes) {
    this.name = basename(name)
    this.bytes = part ?? (text === undefined ? this.open(name) : bytesIn(Buffer.from(text)))
    this.json = new LargeJson(this.bytes, (bytes) => this.parse(bytes))
  }

  refusal(fault: Fault, values?: Values): Refusal {
    return new Refusal({
      message: phrase(`import.${fault}`, { name: this.name, ...values }),
      remedy: phrase('import.export-again'),
    })
  }

  private open(path: string): Bytes {
    assertReadable(path, LIMITS.recordBytes)
    const file = (this.file = reading(this.name, () => openSync(path, 'r')))
    const { size, mtimeMs } = fstatSync(file)
    const read = (start: number, end: number): Buffer => {
      const bytes = Buffer.allocUnsafe(end - start)
      const count = reading(this.name, () => readSync(file, bytes, { position: start }))
      if (count === bytes.length && fstatSync(file).mtimeMs === mtimeMs) return bytes
      throw refusal('import.changed', { name: this.name })
    }
    return { size, read }
  }

  private parse(bytes: Buffer): unknown {
    const text = readText(this.name, bytes)
    try {
      return JSON.parse(text)
    } catch {
      throw this.refusal(this.opensWith(RECORD_FORMAT) ? 'damaged' : 'not-json')
    }
  }

  private opensWith(text: string): boolean {
    return this.bytes.read(0, Math.min(HEAD_BYTES, this.bytes.size)).includes(text)
  }

  private get written(): unknown {
    return (this.outlined ??= this.json.outline(BULK))
  }

  /** The records in a library's, less the skills that could not be exported. Null if it is one skill's. */
  members(): { path: string; record: OpenRecord }[] | null {
    if (!this.opensWith(`"${LIBRARY_FORMAT}"`)) return null
    const library = Library.safeParse(this.json.outline(/^\/skills\/\*$/)).data
    if (!library) throw this.refusal('not-a-record')
    const { version, skills } = library
    if (version > RECORD_VERSION) throw refusal('import.newer', { name: this.name, version })
    return skills.flatMap((each) => {
      const record = new OpenRecord({ name: this.name }, this.json.bytesOf(each))
      const listed = Listed.safeParse(record.written).data
      if (!listed) throw this.refusal('not-a-record')
      return listed.error ? [] : { path: listed.path, record }
    })
  }

  /** With markers for its bulk. Refused unless it is a record of a known version, and all of it is as it was exported. */
  outline(): unknown {
    const head = Head.safeParse(this.written).data
    if (!head) throw this.refusal('not-a-record')
    if (head.version > SEVERAL_MODELS_VERSION) throw refusal('import.newer', { name: this.name, version: head.version })
    // A library's record puts a name and a path before each skill's own.
    const { checksum, name, path, ...rest } = this.written as Record<string, unknown>
    // The second way is slower, and is for a record that has been reformatted.
    if ([false, true].some((isRewritten) => checksum === hashOfParts(this.json.jsonOf(rest, isRewritten))))
      return { ...rest, checksum }
    throw this.refusal('altered')
  }

  close(): void {
    if (this.file !== null) closeSync(this.file)
  }
}
