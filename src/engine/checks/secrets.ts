/** Each has a prefix that only its issuer uses, so a match is seldom anything else. */
const TOKEN =
  /\b(?:AKIA[A-Z2-7]{16}|gh[pousr]_[A-Za-z\d]{36,255}|github_pat_\w{60,255}|glpat-[\w-]{20,99}|sk-[\w-]{32,255}|[rs]k_live_\w{20,255}|xox[abpr]-[\w-]{24,255}|AIza[\w-]{35}|hf_[A-Za-z]{34}|npm_[A-Za-z\d]{36}|LTAI[A-Za-z\d]{16,20}|AKID[A-Za-z\d]{32})(?![\w-])|PRIVATE KEY-----\r?\n[A-Za-z\d+/]{40}/g
const ASSIGNED =
  /(?:[_-]key|_KEY|[ist]Key|apikey|secret|SECRET|Secret|token|TOKEN|Token|password|PASSWORD|密钥|密码)["']? ?[:=：] ?["']?([A-Za-z\d+/_-]{24,200}={0,2})(?![\w(.-])/g
const MADE_UP = /example|sample|your|dummy|fake|test|xxxx|placeholder|redacted|abcde|12345|(.)\1{4}/i
const KEY_BODY = /^[A-Za-z\d+/]{60,}={0,2}$/gm

export interface Secret {
  readonly index: number
  readonly value: string
  /** False for a random-looking value that only its variable's name gives away. */
  readonly isCertain: boolean
}

/** Words have long runs of one kind of character; keys change kind all the time. */
function looksRandom(value: string): boolean {
  const changes = value.match(/[a-z]+|[A-Z]+|\d+/g)?.length ?? 0
  return !MADE_UP.test(value) && changes > value.length / 3.5
}

export function findSecrets(text: string): Secret[] {
  const tokens = [...text.matchAll(TOKEN)]
    .filter(
      ([value]) =>
        value.startsWith('PRIVATE') || (value.startsWith('AKIA') ? !MADE_UP.test(value) : looksRandom(value)),
    )
    .map(({ 0: value, index }) => ({ index, value, isCertain: true }))
  const assigned = [...text.matchAll(ASSIGNED)]
    .map(({ 1: value = '', index }) => ({ index, value, isCertain: false }))
    .filter(({ value }) => /\d/.test(value) && looksRandom(value) && !tokens.some((token) => token.value === value))
  return [...tokens, ...assigned]
}

export function maskSecrets(text: string): string {
  const bodiless = text.includes('PRIVATE KEY-----') ? text.replace(KEY_BODY, '••••••••') : text
  return findSecrets(bodiless).reduce(
    (masked, { value }) => masked.replaceAll(value, `${value.slice(0, 4)}••••••••`),
    bodiless,
  )
}
