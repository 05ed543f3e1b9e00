// Searches for secrets as someone would who got hold of a data folder or a record. It shares no code with the masking.
import { unzipSync } from 'fflate'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { gunzipSync } from 'node:zlib'

/** Half of a key is a leak too. */
const PIECE = 16

function formsOf(secret) {
  const encoded = [0, 1, 2].map((before) =>
    Buffer.from('\0'.repeat(before) + secret)
      .toString('base64')
      .replace(/.?=+$/, '')
      .slice(before && before + 1),
  )
  const once = JSON.stringify(secret).slice(1, -1)
  const pieces = secret.length > 30 ? [secret.slice(8, 8 + PIECE), secret.slice(-PIECE)] : []
  return [secret, once, JSON.stringify(once).slice(1, -1), encodeURIComponent(secret), ...encoded, ...pieces]
}

/** The text of some bytes, and of all that is packed or encoded in them. */
export function opened(bytes, depth = 0) {
  const text = bytes.toString()
  const joined = stripVTControlCharacters(text.replaceAll('\\u001b', '\x1b')).replace(/\\+[nr]|[\s\0]/g, '')
  const packed = bytes.toString('latin1', 0, 4) === 'PK\x03\x04' ? Object.values(unzipSync(bytes)) : []
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) packed.push(gunzipSync(bytes))
  const encoded = depth < 2 ? (text.match(/[A-Za-z\d+/]{24,}/g) ?? []).map((run) => Buffer.from(run, 'base64')) : []
  return [text, joined, ...[...packed, ...encoded].flatMap((each) => opened(Buffer.from(each), depth + 1))]
}

/** Its files byte for byte, and each value in its database, which pages may split. */
export function heldIn(folder, db) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all()
  const output = db.prepare("SELECT group_concat(data, '') FROM attempt_output GROUP BY attempt_id, channel").pluck()
  const values = [
    ...tables.flatMap((table) => db.prepare(`SELECT * FROM ${table}`).raw().all().flat()),
    ...output.all(),
  ]
  return [
    ...files.flatMap(({ parentPath, name }) => [name, readFileSync(join(parentPath, name)).toString()]),
    ...values.flatMap((value) => opened(Buffer.isBuffer(value) ? value : Buffer.from(String(value)))),
  ]
}

/** The names of the secrets that are in any of the texts. */
export function leaksIn(texts, secrets) {
  const all = texts.join('\0')
  return Object.keys(secrets).filter((name) => formsOf(secrets[name]).some((form) => all.includes(form)))
}

/** A made-up key, the same for each name. */
export function keyFor(name, length = 36) {
  const letters = 'ABCDEFGHJKLMNPQRSTUVWXYZ23456789abcdefghijkmnopqrstuvwyz'
  let state = [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 2147483647, 7)
  const next = () => letters[(state = (state * 48271) % 2147483647) % letters.length]
  return `${Array.from({ length: length - 3 }, next).join('')}7Qz`
}
