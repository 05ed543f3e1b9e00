/** Each has a prefix that only its issuer uses, so a match is seldom anything else. */
const TOKEN =
  /\b(?:AKIA[A-Z2-7]{16}|gh[pousr]_[A-Za-z\d]{36,255}|github_pat_\w{60,255}|glpat-[\w-]{20,99}|sk-[\w-]{32,255}|[rs]k_live_\w{20,255}|xox[abpr]-[\w-]{24,255}|AIza[\w-]{35}|hf_[A-Za-z]{34}|npm_[A-Za-z\d]{36}|LTAI[A-Za-z\d]{16,20}|AKID[A-Za-z\d]{32})(?![\w-])/
/** In JSON or `.env` it is one line with `\n` spelt out, and is matched whole so that all of it is masked. */
const PRIVATE_KEY = /PRIVATE KEY-----(?:\r?\n[A-Za-z\d+/]{40}|(?:\\r)?\\n[A-Za-z\d+/]{40}[A-Za-z\d+/=\\]*)/g
const ASSIGNED =
  /(?:[_-]key|_KEY|[ist]Key|apikey|secret|SECRET|Secret|token|TOKEN|Token|password|PASSWORD|密钥|密码)\\{0,3}["']? ?[:=：] ?\\{0,3}["']?([A-Za-z\d+/_-]{24,200}={0,2})(?![\w(.-])/
const MADE_UP = /example|sample|your|dummy|fake|test|xxxx|placeholder|redacted|abcde|12345|(.)\1{4}/i
/** In JSON or on a terminal, the end of an escape runs into the word after it. */
const ESCAPE = /(?:(?<=\\)(?:[nrt]|u[\da-fA-F]{4})|(?<=\[[\d;]{0,20})\d{0,3}m)/y
const KEY_BODY = /^[A-Za-z\d+/]{60,}={0,2}$/gm

export interface Secret {
  readonly index: number
  readonly value: string
  /** False for a random-looking value that only its variable's name gives away. */
  readonly isCertain: boolean
  /** It has an issuer's prefix, but may be an example. That is worth a mask, and no finding. */
  readonly isDoubtful?: boolean
}

/** Words have long runs of one kind of character; keys change kind all the time. */
export function isMixed(value: string): boolean {
  return (value.match(/[a-z]+|[A-Z]+|\d+/g)?.length ?? 0) > value.length / 3.5
}

const looksRandom = (value: string): boolean => !MADE_UP.test(value) && isMixed(value)

const SHORTEST = 20
/** Room for the variable's name before a value. */
const LEAD = 20
const IN_KEY = new Uint8Array(0x10000)
  .fill(1, 0, 128)
  .map((isAscii, code) => Number(isAscii && /[\w+/-]/.test(String.fromCharCode(code))))

/** The runs long enough to be a key. Looking at their far end first skips most of a text unread. */
function longRuns(text: string): [number, number][] {
  const runs: [number, number][] = []
  for (let start = 0; start + SHORTEST <= text.length;) {
    let end = start + SHORTEST - 1
    while (end >= start && IN_KEY[text.charCodeAt(end)]) end--
    if (end < start) {
      for (end = start + SHORTEST; end < text.length && IN_KEY[text.charCodeAt(end)];) end++
      runs.push([start, end])
    }
    start = end + 1
  }
  return runs
}

function secretIn(text: string, [first, end]: [number, number]): Secret[] {
  ESCAPE.lastIndex = first
  const start = ESCAPE.test(text) ? ESCAPE.lastIndex : first
  const run = text.slice(start, end)
  // Nearly all are identifiers, paths and rules of dashes.
  if (!/\d|AKIA|hf_/.test(run)) return []
  const token = TOKEN.exec(run)?.[0]
  if (token && (token.startsWith('AKIA') ? !MADE_UP.test(token) : looksRandom(token)))
    return [{ index: start, value: token, isCertain: true }]
  const value = ASSIGNED.exec(text.slice(Math.max(0, start - LEAD), end + 3))?.[1]
  if (value && text.startsWith(value, start) && /\d/.test(value) && looksRandom(value))
    return [{ index: start, value, isCertain: false }]
  return token ? [{ index: start, value: token, isCertain: false, isDoubtful: true }] : []
}

function candidatesIn(text: string): Secret[] {
  const keys = text.includes('PRIVATE KEY') ? [...text.matchAll(PRIVATE_KEY)] : []
  return [
    ...keys.map(({ 0: value, index }) => ({ index, value, isCertain: true })),
    ...longRuns(text).flatMap((run) => secretIn(text, run)),
  ]
}

export function findSecrets(text: string): Secret[] {
  return candidatesIn(text).filter(({ isDoubtful }) => !isDoubtful)
}

export function maskSecrets(text: string): string {
  const bodiless = text.includes('PRIVATE KEY-----') ? text.replace(KEY_BODY, '••••••••') : text
  return candidatesIn(bodiless).reduce(
    (masked, { value }) => masked.replaceAll(value, `${value.slice(0, 4)}••••••••`),
    bodiless,
  )
}
