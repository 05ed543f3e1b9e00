// What a name or a value says about being a secret.

/** Keys and passwords that are written where any would do. Elsewhere they are ordinary words. */
const DUMMY =
  /^(test(ing)?|dummy|fake|mock|demo|example|sample|placeholder|change-?me|default|local(host)?|dev(elopment)?|empty|unused|not-?(needed|set)|admin|root|user|guest|pass|password|passwd|secret|token|api-?_?key|postgres(ql)?|mysql|mariadb|redis|mongo(db)?|oracle|docker|ollama|lm-?studio|elastic|grafana|minio|neo4j|12345?6?)$/i
/** It stands for a value that is given somewhere else, or has been masked already. */
const STAND_IN =
  /^(\$\{|\$\(|\$[A-Z_]+$|\$env:|%\w+%|%s$|<.*>$|\{.*\}$|\[.*\]$|your[\W_]|(.)\2*$)|\.\.\.$|[•…]|\*\*\*|x{4}/i
const SETTING = /^(true|false|yes|no|on|off|none|null|nil|undefined|auto|enabled?|disabled?|required|optional|bearer)$/i
/** As in `TEST_PASS=12/12`. */
const SHARE = /^\d{1,4}(\/\d{1,4}|(\.\d+)?%)$/

const PASSWORD = /(pass(word|wd|phrase|code)|sshpass|密码|口令)$|(^|_)(pass|pw|pin)$|_pwd$/
const CREDENTIAL =
  /(secret|token|(api|app|access|secret|private|auth|master|license)_?key|密钥|秘钥|令牌)$|(^|_)(key|auth|authorization|credentials?|creds|cookie|bearer|pat|sk|salt|sig|signature)$/
/** Such as SORT_KEY and PAD_TOKEN. */
const OTHER_SENSE =
  /(^|_)(sort|partition|primary|foreign|cache|storage|idempotency|public|publishable|hot|object|row|project|issue|max|min|pad|eos|bos|sep|unk|page|next|use|skip|no|disable|enable|require)_(key|token|auth)$|(^|_)(tests|checks|cases|total|num|n)_pass$/
/** The name is of something about a secret, such as TOKEN_FILE, or of something that all may know. */
const ABOUT =
  /(^|_)(file|path|dir|folder|home|sock|name|user(name)?|type|mode|method|helper|env|var|vars|ttl|ms|seconds|timeout|limit|length|size|count|expiry|expires|region|host(name)?|port|model|version|beta|agent|accept|encoding|language|locale|format|level|bucket|branch|sha|commit|hash|header|prefix|scopes?|id|url|uri|endpoint|email)$/
/** Such as API_KEYS, DBPASS and AZURE_STORAGE_KEY. MAX_TOKENS and a table's PRIMARY_KEY are spelt alike. */
const MAY_BE_SECRET = /(keys|tokens|secrets|passwords|[a-z](key|pass|pwd)|(storage|primary)_key|(project|page)_token)$/
/** Such as GCM_CREDENTIAL_STORE and KEY_COLUMN. API_KEY_BACKEND is spelt alike. */
const MAY_BE_SETTING =
  /_(store|provider|backend|source|domain|scheme|strategy|budget|columns?|fields?|words|bindings|expiration)$/

type Sense = 'password' | 'credential' | 'public' | 'other'

/** `apiKey`, `API-KEY` and `API_KEY_2` are all `api_key`. */
function spelt(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, '_')
    .replace(/[_\d]+$/, '')
}

/** `other` is for a name that says nothing either way. */
export function senseOf(name: string): Sense {
  const whole = spelt(name)
  if (OTHER_SENSE.test(whole) || (ABOUT.test(whole) && !/(access_key|secret|session)_id$/.test(whole))) return 'public'
  // A word may follow, as in AWS_BEARER_TOKEN_BEDROCK and DB_PASSWORD_PROD.
  const starts = whole.split('_').map((_, index, words) => words.slice(0, index + 1).join('_'))
  if (starts.some((start) => PASSWORD.test(start))) return 'password'
  return starts.some((start) => CREDENTIAL.test(start)) ? 'credential' : 'other'
}

/** Where a name could be meant either way, its value decides. */
export function senseWith(name: string, isLikeKey: boolean): Sense {
  const sense = senseOf(name)
  if (isLikeKey) return MAY_BE_SECRET.test(spelt(name)) ? 'credential' : sense
  return sense === 'credential' && MAY_BE_SETTING.test(spelt(name)) ? 'other' : sense
}

export const isDummy = (value: string): boolean => DUMMY.test(value)

export const isStandIn = (value: string): boolean => STAND_IN.test(value) || SETTING.test(value) || SHARE.test(value)

/** Words have long runs of one kind of character; keys change kind all the time. */
export function isMixed(value: string): boolean {
  return (value.match(/[a-z]+|[A-Z]+|\d+/g)?.length ?? 0) > value.length / 3.5
}

/** It has a run of both cases and digits, as no hash, UUID, order number or model name has. */
export function hasRandomRun(value: string, length: number): boolean {
  return value
    .split(/[^A-Za-z\d]/)
    .some((run) => run.length >= length && /\d/.test(run) && /[a-z]/.test(run) && /[A-Z]/.test(run) && isMixed(run))
}
