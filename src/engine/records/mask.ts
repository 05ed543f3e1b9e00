import { homedir } from 'node:os'
import { maskSecrets } from '../checks/secrets'
import type { Environment } from '../environment'
import { hashOf } from '../hash'
import { decode } from '../text'
import type { Bundle, Kept } from './bundle'

const MASK = '••••••••'
const SECRET_NAME = /(^|_)(KEY|TOKEN|SECRET|PASSWORD|PASSWD)$|APIKEY$/i
/** A shorter value would be found inside ordinary words. */
const SHORTEST_VALUE = 10
/** Each with a plain text that a match must hold, which spares most texts the pattern. */
const CREDENTIALS = [
  ['earer ', /(?<=[Bb]earer )[\w.~+/-]{16,}=*/g],
  ['eyJ', /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/g],
  ['@', /(:\/\/[^\s/:@"\\]{1,100}:)[^\s/@"\\]{1,200}(?=@)/g],
] as const

/** Masks tokens, keys and the home path. Masking twice changes nothing more. */
export class Mask {
  private readonly values: string[]
  private readonly home: RegExp | null
  /** Every sample repeats its case, and most of its evidence. */
  private readonly known = new Map<string, string>()

  constructor(env: Environment) {
    this.values = Object.entries(env).flatMap(([name, value = '']) =>
      SECRET_NAME.test(name) && value.length >= SHORTEST_VALUE ? [value] : [],
    )
    const parts = (env.HOME ?? env.USERPROFILE ?? homedir()).replace(/[/\\]+$/, '').split(/[/\\]/)
    const path = parts.map((part) => part.replace(/[^\w]/g, '\\$&')).join('(?:/|\\\\{1,4})')
    // Not inside a longer path, but after an escaped new line or a terminal's colour.
    this.home = parts.join('')
      ? new RegExp(`${path}(?![\\w-])(?<=(?:^|[^\\w.~-]|\\\\[nrt]|[\\d\\[][A-Za-z])${path})`, 'g')
      : null
  }

  private secrets(text: string): string {
    const valueless = this.values.reduce((masked, value) => masked.replaceAll(value, MASK), text)
    return CREDENTIALS.reduce(
      (masked, [hint, pattern]) =>
        masked.includes(hint)
          ? masked.replace(pattern, (_, lead) => (typeof lead === 'string' ? lead : '') + MASK)
          : masked,
      maskSecrets(valueless),
    )
  }

  private text(text: string): string {
    let masked = this.known.get(text)
    if (masked === undefined) {
      masked = this.home ? this.secrets(text).replace(this.home, '~') : this.secrets(text)
      if (text.length < 2000) this.known.set(text, masked)
    }
    return masked
  }

  /** Every text in plain data. */
  all<Value>(value: Value): Value {
    if (typeof value === 'string') return this.text(value) as Value
    if (typeof value !== 'object' || value === null) return value
    if (Array.isArray(value)) return value.map((item: unknown) => this.all(item)) as Value
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.all(item)])) as Value
  }

  bundle({ blobs, kept, revisions, ...plain }: Bundle): Bundle {
    const renamed = new Map<string, string>()
    const masked = new Map<string, Buffer>()
    for (const [hash, content] of blobs) {
      const text = decode(content)
      const own = text === null || this.text(text) === text ? content : Buffer.from(this.text(text))
      if (own !== content) renamed.set(hash, hashOf(own))
      masked.set(renamed.get(hash) ?? hash, own)
    }
    const now = <Hash extends string | null>(hash: Hash): Hash => (renamed.get(hash ?? '') ?? hash) as Hash
    const keptMasked = ({ recording, files, ...rest }: Kept): Kept => ({
      files: this.all(files).map((file) => ({ ...file, hash: now(file.hash), seed: now(file.seed) })),
      // A terminal wraps a key over lines, where nothing would find it.
      recording: recording.length > 0 && this.secrets(rest.transcript) !== rest.transcript ? [] : this.all(recording),
      ...this.all(rest),
    })
    return {
      ...this.all(plain),
      blobs: masked,
      kept: Object.fromEntries(Object.entries(kept).map(([id, each]) => [id, keptMasked(each)])),
      revisions: revisions.map((each) => ({
        ...each,
        files: each.files.map((file) => ({ ...file, hash: now(file.hash) })),
      })),
    }
  }
}
