// Secrets that are known by how they look.
import { issuedIn } from './rule-set'
import { covered, MASK, merged, type Span } from './spans'
import { hasRandomRun, isDummy, isMixed, isStandIn, senseOf } from './wording'

/** Issuers that the rule set lacks, or knows at one length only. */
const TOKEN =
  /\b(?:A[KS]IA[A-Z2-7]{16}|gh[pousr]_[A-Za-z\d]{36,255}|github_pat_\w{60,255}|sk-[\w-]{32,255}|[rs]k_live_\w{20,255}|xox[abpr]-[\w-]{24,255}|AIza[\w-]{35}|ya29\.[\w-]{40,}|GOCSPX-[\w-]{28}|ABSK[A-Za-z\d+/]{60,}={0,2}|LTAI[A-Za-z\d]{16,20}|AKID[A-Za-z\d]{32})(?![\w-])/g
const WEB_TOKEN = /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/g
/** In JSON or `.env` it is one line with `\n` spelt out. Its end may have been cut off. */
const PRIVATE_KEY =
  /PRIVATE KEY(?: BLOCK)?-----(?:(?:\s|\\+[nr])+[\w-]+: [\w ,.-]+)*(?:(?:\s|\\+[nr])+(?:\d+(?:→|\t|\\+t))?[A-Za-z\d+/=]{40,})+(?:(?:\s|\\+[nr])+[A-Za-z\d+/=]+(?=(?:\s|\\+[nr])+(?:-----|=)|…)|\\+[nr])*/g
const ASSIGNED =
  /(?:[_-]key|_KEY|[ist]Key|apikey|secret|SECRET|Secret|token|TOKEN|Token|password|PASSWORD|密钥|密码)\\{0,3}["']? ?[:=：] ?\\{0,3}["']?$/
/** A UUID, a hash or a number. */
const IDENTIFIER = /^(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{40}|[\da-f]{64}|\d+)$/
const SCHEME = 'https:'
const MADE_UP = /example|sample|your|dummy|fake|test|xxxx|placeholder|redacted|abcde|12345|(.)\1{4}/i
/** In JSON or on a terminal, the end of an escape runs into the word after it. */
const ESCAPE = /(?:(?<=\\)(?:[nrt]|u[\da-fA-F]{4})|(?<=\[[\d;]{0,60})\d{0,3}[mCGHK])/y

const IN_ADDRESS = /:\/\/[^\s/:@"\\]{0,100}:([^\s/"\\?#]{1,200})@(?=[\w[-])/g
const AUTHORIZATION = /(?:[Bb]earer|ation\\{0,3}["']?: ?\\{0,3}["']?(?:Basic|[Tt]oken)) ([\w.~+/-]{12,}=*)/g
/** As `env` prints it. */
const VARIABLE =
  /(?:PASSW(?:OR)?D|_PASS|_PWD|SECRET|TOKEN|(?:API|APP|ACCESS|SECRET)_?KEY)[A-Z\d_]{0,40}=(?:\\{0,3}["'])?([^\s"'`\\]{4,})/g
const CUT = /…(?:(?=[\w-]{10})|(?<=[\w-]{10}…))/g

export interface Secret {
  readonly index: number
  readonly value: string
  /**
   * `certain` has an issuer's form, and `named` is a random-looking value that only its variable's name gives away.
   * `doubtful` may be an example. That is worth a mask, and no finding.
   */
  readonly kind: 'certain' | 'named' | 'doubtful'
}

const looksRandom = (value: string): boolean => !MADE_UP.test(value) && isMixed(value)

const SHORTEST = 20
/** Past this, a run is a picture or the like. */
const LONGEST = 4000
/** Room for the variable's name before a value. */
const LEAD = 40
const IN_KEY = new Uint8Array(0x10000)
  .fill(1, 0, 128)
  .map((isAscii, code) => Number(isAscii && /[\w+/.-]/.test(String.fromCharCode(code))))
/** Nearly all other runs are names, paths and rules of dashes. */
const MAY_BE_KEY =
  /(?:\d[A-Za-z]|[A-Za-z]\d)[A-Za-z\d]{11}|[A-Za-z\d]{11}(?:\d[A-Za-z]|[A-Za-z]\d)|[A-Z]\d|\d[A-Z]|\d{12}|A[KS]IA|hf_|sk-/

function afterEscape(text: string, start: number): number {
  ESCAPE.lastIndex = start
  return ESCAPE.test(text) ? ESCAPE.lastIndex : start
}

/** The runs long enough to be a key. Looking at their far end first skips most of a text unread. */
function longRuns(text: string): Span[] {
  const runs: Span[] = []
  for (let start = 0; start + SHORTEST <= text.length;) {
    let end = start + SHORTEST - 1
    while (end >= start && IN_KEY[text.charCodeAt(end)]) end--
    if (end < start) {
      for (end = start + SHORTEST; end < text.length && IN_KEY[text.charCodeAt(end)];) end++
      runs.push([afterEscape(text, start), Math.min(end, start + LONGEST)])
    }
    start = end + 1
  }
  return runs
}

const spansOf = (pattern: RegExp, text: string): Span[] =>
  Array.from(text.matchAll(pattern), ({ 0: value, index }) => [index, index + value.length])

/** The tokens in each of these runs. They go through the rules together, since a rule is slow to start. */
function tokensIn(runs: readonly string[]): Map<string, Secret[]> {
  const found = new Map<string, Secret[]>()
  if (runs.length === 0) return found
  // The rules know a web hook by its whole address.
  const text = runs.map((run) => `${run.startsWith('//') ? SCHEME : ' '.repeat(SCHEME.length)}${run}\n`).join('')
  let [line, from] = [0, SCHEME.length]
  for (const [start, end] of merged([...issuedIn(text), ...spansOf(TOKEN, text), ...spansOf(WEB_TOKEN, text)])) {
    while (start > from + (runs[line]?.length ?? Infinity)) from += (runs[line++]?.length ?? 0) + 1 + SCHEME.length
    const [run = '', index] = [runs[line], Math.max(0, start - from)]
    const value = run.slice(index, end - from)
    const isReal = /^A[KS]IA/.test(value) ? !MADE_UP.test(value) : !value.startsWith('eyJ') && looksRandom(value)
    if (!isReal && !/\d/.test(value)) continue
    found.set(run, [...(found.get(run) ?? []), { index, value, kind: isReal ? 'certain' : 'doubtful' }])
  }
  return found
}

function assignedAt(text: string, [start, end]: Span): Secret[] {
  if (!/[:=：] ?\\{0,3}["']?$/.test(text.slice(Math.max(0, start - 6), start))) return []
  const value = /^[\w+/-]{24,200}={0,2}(?![\w(-]|\.\w)/.exec(text.slice(start, end + 3))?.[0]
  const name = value && ASSIGNED.exec(text.slice(Math.max(0, start - LEAD), start))?.[0]
  if (!name || !/\d/.test(value) || !looksRandom(value)) return []
  const whole = (/[\w-]*$/.exec(text.slice(Math.max(0, start - LEAD), start - name.length))?.[0] ?? '') + name
  // The key of a row or of a cache is often a UUID or a hash.
  const isOfRow = IDENTIFIER.test(value) && !/api|app|access|auth|secret|token|password|密/i.test(whole)
  return isOfRow || senseOf(whole) === 'public' ? [] : [{ index: start, value, kind: 'named' }]
}

/** Tokens and private keys. */
export function keysIn(text: string): Secret[] {
  const keys = text.includes('PRIVATE KEY') ? [...text.matchAll(PRIVATE_KEY)] : []
  const spans = longRuns(text)
  const runs = spans.map((span) => text.slice(...span))
  const issued = tokensIn([...new Set(runs)].filter((run) => !IDENTIFIER.test(run) && MAY_BE_KEY.test(run)))
  const inRuns = spans.flatMap((span, at) => {
    const tokens = issued.get(runs[at] ?? '') ?? []
    const assigned = tokens.some(({ kind }) => kind === 'certain') ? [] : assignedAt(text, span)
    return assigned.length > 0 ? assigned : tokens.map((each) => ({ ...each, index: span[0] + each.index }))
  })
  return [...keys.map(({ 0: value, index }): Secret => ({ index, value, kind: 'certain' })), ...inRuns]
}

/** What only its place gives away: in an address, after `Bearer`, or in a list of variables. */
function placedIn(text: string): Secret[] {
  const found = (pattern: RegExp, isSecret: (value: string, match: RegExpExecArray) => boolean): Secret[] =>
    [...text.matchAll(pattern)].flatMap((match): Secret[] => {
      const { 0: whole, 1: value = '', index } = match
      if (isStandIn(value) || isDummy(value) || !isSecret(value, match)) return []
      return [{ index: index + whole.lastIndexOf(value), value, kind: 'doubtful' }]
    })
  return [
    ...found(IN_ADDRESS, () => true),
    ...found(AUTHORIZATION, (value) => /\d/.test(value) || isMixed(value)),
    ...found(VARIABLE, (value, { 0: whole, index }) => {
      const start = /[A-Z\d_]*$/.exec(text.slice(Math.max(0, index - LEAD), index))?.[0] ?? ''
      const sense = senseOf(start + whole.slice(0, whole.indexOf('=')))
      if (value.length > LONGEST || /[;,()]|^[/~.$]|^(process|os|env|config|self|this)\./.test(value)) return false
      return sense === 'password' || (sense === 'credential' && value.length >= 8 && /\d/.test(value))
    }),
  ]
}

export const shapesIn = (text: string): Secret[] => [...keysIn(text), ...placedIn(text)]

/** An excerpt may have cut a key, which then has no shape to be known by. */
export function piecesIn(text: string): Span[] {
  return [...text.matchAll(CUT)].flatMap(({ index }): Span[] => {
    let [start, end] = [index, index + 1]
    while (start > index - 200 && /[\w-]/.test(text[start - 1] ?? '')) start--
    start = Math.min(index, afterEscape(text, start))
    while (end < index + 200 && /[\w-]/.test(text[end] ?? '')) end++
    const sides: Span[] = [
      [start, index],
      [index + 1, end],
    ]
    return sides.filter((side) => hasRandomRun(text.slice(...side), 10))
  })
}

export function findSecrets(text: string): Secret[] {
  return keysIn(text).filter(({ kind }) => kind !== 'doubtful')
}

/** For the skill's own files on screen. Enough is left of a key to find it by, and lines keep their numbers. */
export function maskSecrets(text: string): string {
  const spans = shapesIn(text).map(({ index, value }): Span => [index, index + value.length])
  return covered(
    text,
    spans,
    (secret) => secret.slice(0, secret.length < SHORTEST ? 0 : 4) + secret.replace(/[^\n]+/g, MASK),
  )
}
