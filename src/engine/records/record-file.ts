import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { basename } from 'node:path'
import { z } from 'zod'
import { LIMITS } from '../../domain/model/limits'
import { phrase, type Values } from '../../messages/phrase'
import { Refusal, refusal } from '../../messages/problem'
import { hashOfParts } from '../files/hash'
import { LargeJson, type Bytes } from '../files/large-json'
import { assertReadable, reading, readText } from '../files/text'
import { RECORD_FORMAT, RECORD_VERSION } from './version'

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
  | 'wrong-case'
  | 'wrong-hash'
  | 'same-id'

const Head = z.looseObject({ format: z.literal(RECORD_FORMAT), version: z.int() })
/** What is read only when it is wanted: each attempt, and each file's content. */
const BULK = /^(\/otherRuns\/\*)?\/cases\/\*\/attempts\/\*$|^\/blobs\/[^/]*$/

/** A record that is read a part at a time. It is gone through more than once, so it must not change meanwhile. */
export class OpenRecord {
  readonly json: LargeJson
  private readonly bytes: Bytes
  readonly name: string
  private file: number | null = null

  constructor({ name, text }: RecordSource) {
    this.name = basename(name)
    const sent = text === undefined ? null : Buffer.from(text)
    this.bytes = sent ? { size: sent.length, read: (start, end) => sent.subarray(start, end) } : this.open(name)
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
      const isOurs = this.bytes.read(0, Math.min(200, this.bytes.size)).includes(RECORD_FORMAT)
      throw this.refusal(isOurs ? 'damaged' : 'not-json')
    }
  }

  /** With markers for its bulk. Refused unless it is a record of a known version, and all of it is as it was exported. */
  outline(): unknown {
    const outline = this.json.outline(BULK)
    const head = Head.safeParse(outline).data
    if (!head) throw this.refusal('not-a-record')
    if (head.version > RECORD_VERSION) throw refusal('import.newer', { name: this.name, version: head.version })
    const { checksum, ...rest } = outline as Record<string, unknown>
    // The second way is slower, and is for a record that has been reformatted.
    if ([false, true].some((isRewritten) => checksum === hashOfParts(this.json.jsonOf(rest, isRewritten))))
      return outline
    throw this.refusal('altered')
  }

  close(): void {
    if (this.file !== null) closeSync(this.file)
  }
}
