import { homedir } from 'node:os'
import { judgeAttempt } from '../../domain/judge/judgement'
import { caseKey, type Case } from '../../domain/model/case'
import type { EvidenceEvent } from '../../domain/model/evidence'
import type { Attempt, Run } from '../../domain/model/run'
import { isMixed, maskSecrets } from '../checks/secrets'
import { hashOf } from '../files/hash'
import { decode } from '../files/text'
import type { Environment } from '../process/environment'
import type { Bundle, Kept, Output } from '../store/bundle'

const MASK = '••••••••'
const BEFORE_MASKING = 'It was judged before masking.'
const SECRET_NAME = /(^|_)(KEY|TOKEN|SECRET|PASSWORD|PASSWD)$|APIKEY$/i
/** A shorter value would be found inside ordinary words. */
const SHORTEST_VALUE = 10
/** The first group is kept. */
const CREDENTIALS = [
  /([Bb]earer )[\w.~+/-]{16,}=*/g,
  /()eyJ(?<=(?:^|\W|\\[nrt])eyJ)[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/g,
  /(:\/\/[^\s/:@"\\]{1,100}:)[^\s/@"\\]{1,200}(?=@)/g,
]
/** An excerpt may have cut a key, which then has no shape to be known by. */
const AFTER_A_CUT = /^[\w+/-]{8,}/
/** Sticky, and tried at the end alone: searching a transcript for it would take longer than all the rest. */
const BEFORE_A_CUT = /(?<=([\w+/-]{8,}))/y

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
    // Not inside a longer path, but after `..`, an escaped new line or a terminal's colour.
    this.home = parts.join('')
      ? new RegExp(`${path}(?![\\w-])(?<=(?:^|[^\\w.~-]|\\.\\.|\\\\[nrt]|[\\d\\[][A-Za-z])${path})`, 'g')
      : null
  }

  private secrets(text: string): string {
    const valueless = this.values.reduce((masked, value) => masked.replaceAll(value, MASK), text)
    return CREDENTIALS.reduce((masked, pattern) => masked.replace(pattern, `$1${MASK}`), maskSecrets(valueless))
  }

  private pieces(text: string): string {
    const isOfKey = (piece: string): boolean =>
      isMixed(piece) || /\d[\da-f]{7}/.test(piece) || this.values.some((value) => value.includes(piece))
    const hidden = (piece: string): string => (isOfKey(piece) ? MASK : piece)
    const parts = text.split('…').map((whole, index, { length }) => {
      const part = index > 0 ? whole.replace(AFTER_A_CUT, hidden) : whole
      BEFORE_A_CUT.lastIndex = part.length
      const piece = index < length - 1 && BEFORE_A_CUT.exec(part)?.[1]
      return piece && isOfKey(piece) ? part.slice(0, -piece.length) + MASK : part
    })
    return parts.join('…')
  }

  private text(text: string): string {
    let masked = this.known.get(text)
    if (masked === undefined) {
      masked = this.pieces(this.home ? this.secrets(text).replace(this.home, '~') : this.secrets(text))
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

  /** A case that masking changes keeps its key, so that its results still stand for the case on disk. */
  private case(snapshot: Case): Case {
    const masked = this.all(snapshot)
    return caseKey(masked) === caseKey(snapshot) ? masked : { ...masked, key: caseKey(snapshot) }
  }

  private run(run: Run): Run {
    return {
      ...this.all({ ...run, cases: [] }),
      cases: run.cases.map(({ case: snapshot, progress, attempts }) => ({
        ...{ case: this.case(snapshot), progress },
        attempts: attempts.map((each) => this.attempt(each)),
      })),
    }
  }

  private output({ recording, transcript }: Output): Output {
    // A terminal wraps a key over lines, where nothing would find it.
    const isUnsafe = recording.length > 0 && this.secrets(transcript) !== transcript
    return this.all({ recording: isUnsafe ? [] : recording, transcript })
  }

  /** A masked reply no longer has the key that it must not have. So what masking would change is kept as a test's result. */
  private attempt(attempt: Attempt): Attempt {
    const masked = { ...this.all(attempt), case: this.case(attempt.case) }
    if (attempt.case.expectations.length === 0) return masked
    const before = judgeAttempt(attempt).expectations
    const at = attempt.evidence.at(-1)?.at ?? 0
    const failed = before.filter(({ result }) => result === 'fail')
    const kept = judgeAttempt(masked).expectations.flatMap(({ kind, value, result: now }, index): EvidenceEvent[] => {
      // Two expectations may be the same once masked, and neither may then hide the other's failure.
      const hasFailed = failed.some((each) => each.kind === kind && this.text(each.value) === value)
      const result = hasFailed ? 'fail' : (before[index]?.result ?? now)
      return result === now ? [] : [{ type: 'tested', kind, value, result, detail: BEFORE_MASKING, turn: 1, at }]
    })
    return { ...masked, evidence: [...masked.evidence, ...kept] }
  }

  bundle({ blobs, kept, revisions, runs, ...plain }: Bundle): Bundle {
    const renamed = new Map<string, string>()
    const masked = new Map<string, Buffer>()
    for (const [hash, content] of blobs) {
      const text = decode(content)
      const own = text === null || this.text(text) === text ? content : Buffer.from(this.text(text))
      if (own !== content) renamed.set(hash, hashOf(own))
      masked.set(renamed.get(hash) ?? hash, own)
    }
    const now = <Hash extends string | null>(hash: Hash): Hash => (renamed.get(hash ?? '') ?? hash) as Hash
    const keptMasked = ({ files, output, modelScorings }: Kept): Kept => ({
      files: this.all(files).map((file) => ({ ...file, hash: now(file.hash), seed: now(file.seed) })),
      output: () => this.output(output()),
      modelScorings: this.all(modelScorings),
    })
    return {
      ...this.all(plain),
      runs: runs.map((run) => this.run(run)),
      blobs: masked,
      kept: Object.fromEntries(Object.entries(kept).map(([id, each]) => [id, keptMasked(each)])),
      revisions: revisions.map((each) => ({
        ...each,
        files: each.files.map((file) => ({ ...file, hash: now(file.hash) })),
      })),
    }
  }
}
