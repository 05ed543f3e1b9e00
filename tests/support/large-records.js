// Records of any size, made from a released one.
import { createCipheriv, createHash, hash, randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from './sandbox.js'

const LINE = `${JSON.stringify({ type: 'assistant', text: '退潮在 16:05 🌊 "GMT"\n', path: 'C:\\tides\\t.js' })}\n`
const SCREEN = '\u001b[2K\u001b[38;5;174m✻ Thinking…\u001b[39m\r\n'

const repeated = (text, bytes) => text.repeat(bytes / Buffer.byteLength(JSON.stringify(text).slice(1, -1)))
const noise = (seed, bytes) =>
  createCipheriv('aes-256-ctr', hash('sha256', `${seed}`, 'buffer'), Buffer.alloc(16)).update(Buffer.alloc(bytes))

function withFile(attempt, record, bytes) {
  const content = noise(attempt.id, Math.floor(bytes * 0.75))
  const id = hash('sha256', content)
  record.blobs[id] = content.toString('base64')
  attempt.files = [{ path: 'tides.bin', kind: 'created', bytes: content.length, hash: id, seed: null }]
}

/** Each makes an attempt so many bytes larger. */
const BULKS = {
  nothing: () => undefined,
  transcript: (attempt, _, bytes) => (attempt.transcript = repeated(LINE, bytes)),
  recording: (attempt, _, bytes) => (attempt.recording = [{ cols: 80, rows: 24, data: repeated(SCREEN, bytes) }]),
  file: withFile,
  evidence(attempt, _, bytes) {
    const result = { type: 'tool-result', id: 'a', status: 'ok', output: repeated(LINE, 4000), turn: 1, at: 1 }
    attempt.evidence.splice(-1, 0, ...Array(Math.ceil(bytes / 4000)).fill(result))
  },
}

const releasedRecord = (name) => JSON.parse(readFileSync(join(ROOT, 'tests/released/format-2', `${name}.json`), 'utf8'))

/** Its text, with the checksum that an export would give it. */
export function sealed({ ...record }) {
  delete record.checksum
  const text = JSON.stringify(record)
  return `${text.slice(0, -1)},"checksum":"${createHash('sha256').update(text).digest('hex')}"}\n`
}

/** A new run of so many reviewed attempts, each with `bytes` of one kind of bulk. */
export function largeRecord({ attempts, bulk = 'nothing', bytes = 0 }) {
  const record = { ...releasedRecord('sampling'), preferences: [], signOffs: [] }
  const [review] = releasedRecord('walkthrough').cases.flatMap((each) =>
    each.attempts.flatMap(({ reviews }) => reviews),
  )
  const originals = record.cases.map((entry) => entry.attempts.splice(0)[0])
  record.run.id = randomUUID()
  for (let index = 0; index < attempts; index++) {
    const place = index % originals.length
    const attempt = { ...structuredClone(originals[place]), id: randomUUID(), modelScorings: [] }
    Object.assign(attempt, {
      sample: 1 + Math.floor(index / originals.length),
      reviews: [{ ...review, id: randomUUID() }],
    })
    BULKS[bulk](attempt, record, bytes)
    record.cases[place].attempts.push(attempt)
  }
  return record
}

/** A release record of so many runs, in each of which every case has one reviewed attempt. */
export function manyRuns({ runs, cases, ...bulk }) {
  const records = Array.from({ length: runs }, () => {
    const record = largeRecord({ attempts: cases, ...bulk })
    const all = record.cases.flatMap((entry) => entry.attempts.map((attempt) => ({ entry, attempt })))
    record.cases = all.map(({ entry, attempt }, index) => {
      attempt.case.id = `case-${index}`
      return { ...entry, id: attempt.case.id, attempts: [attempt] }
    })
    return record
  })
  return { ...records[0], otherRuns: records.slice(1).map(({ run, skill, cases }) => ({ run, skill, cases })) }
}
