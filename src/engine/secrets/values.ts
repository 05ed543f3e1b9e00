// Which of the user's variables, settings and private files' values are secrets.
import { parseEnv } from 'node:util'
import { parseJson } from '../../domain/model/json'
import { isNamedForKeys } from '../skills/private-files'
import { shapesIn } from './shapes'
import { hasRandomRun, isStandIn, senseOf, senseWith } from './wording'

/** A secret, with the name that it goes by. */
export type Known = readonly [name: string, value: string]

/** In a `private` place, such as a `.env` or a server's headers, a value needs no telling name. */
type Place = 'shared' | 'private'

const LONGEST = 8000
/** A longer file that is not named for keys is a cache or a log, of which most is ordinary. */
const SETTINGS_BYTES = 4096
const PRIVATE_PART = /^(env|environment|set|(\w+_)?headers)$/i
const ADDRESS = /[a-z][a-z\d+.-]{0,20}:\/\/\S+/gi
const PATH = /^([/\\~]|\.\.?[/\\]|[A-Za-z]:[/\\])/
/** A host, an e-mail address, a file's or a model's name, a version or a date. */
const ORDINARY =
  /^[\w@/-]+(\.[\w@/-]+)*\.[a-z]{2,}(:\d+)?$|^[\d.:TZ+-]+$|^([a-z]+\d{0,2}[-/.:]){1,4}v?\d[\da-z]{0,7}([-.:][a-z\d]{1,8})*$/i
/** Words, as in a time zone or a relative path, and Chinese, which has no spaces to be known by. */
const WORDS = /^[A-Za-z_-]+(\/[A-Za-z_-]+)+$|\P{ASCII}{2}/u

/** A variable's value such as `orders2026` and `SO-20260412`. */
const NUMBERED = /^([a-z]{1,12}|[A-Z]{1,6})([-_]?\d{1,12})$/

function decoded(text: string): string {
  return new URLSearchParams(`a=${text.replace(/[+&]/g, encodeURIComponent)}`).get('a') ?? text
}

function inAddress(name: string, address: string): Known[] {
  const [, user = '', password = ''] = /:\/\/([^:/@]*)(?::(.*))?@[^@]*$/.exec(address.replace(/\?[^@]*$/, '')) ?? []
  const { pathname = '', searchParams = [] } = URL.canParse(address) ? new URL(address) : {}
  const isHook = /hook/i.test(name + address)
  const isKey = (part: string): boolean => hasRandomRun(part, 16) || (isHook && /^(?=.*\d)[\w-]{20,}$/.test(part))
  return [
    ...[password, decoded(password)].map((value): Known => [`${user}:`, value]),
    ...[...(!password && user.length >= 16 ? [user] : []), ...pathname.split('/').filter(isKey)].map((value): Known => [
      name,
      value,
    ]),
    ...[...searchParams].flatMap(([key, value]) => (value.includes('://') ? [] : inValue(key, value, 'shared', true))),
  ].filter(([, value]) => value && !isStandIn(value))
}

function isSecret(name: string, value: string, place: Place): boolean {
  // The name of the variable that holds the key, which an error has to be able to give.
  if (/^env_key$|_env_var$/.test(name) && /^[A-Z]+(_[A-Z]+)*$/.test(value)) return false
  const isOrdinary = /\s/.test(value) || ORDINARY.test(value) || WORDS.test(value)
  const isLikeKey = !isOrdinary && value.length >= 8 && /\d/.test(value) && /[A-Za-z]/.test(value)
  const sense = senseWith(name, isLikeKey)
  // A password may look like anything, but for a reference to one.
  if (sense === 'password' && isLikeKey && !/^[$<{%]|[•…]|\*\*\*/.test(value)) return true
  if (sense === 'public' || isStandIn(value) || /^\d{1,3}(\.\d{1,3})?$/.test(value)) return false
  // A key in base64 may begin with a slash.
  if (PATH.test(value)) return sense !== 'other' && (hasRandomRun(value, 12) || !/^.+[/\\]|^~|\.\w+$/.test(value))
  if (sense !== 'other') return true
  if (isOrdinary || (/^[A-Z\d_]+$/.test(name) && NUMBERED.test(value))) return false
  if (place === 'shared') return hasRandomRun(value, 20)
  return value.length >= 16 || isLikeKey
}

function inValue(name: string, written: string, place: Place, isPart = false): Known[] {
  const value = written.trim()
  const json = /^[{[]/.test(value) ? parseJson(value) : undefined
  if (json !== undefined) return secretsIn(json, place, name)
  const shapes = shapesIn(value).map((each): Known => [name, each.value])
  if (value.length > LONGEST) return shapes
  const addresses = value.match(ADDRESS) ?? []
  const isHeaders = /headers?$/i.test(name)
  // Headers, connection strings, cookies and command lines have names of their own inside.
  const parts = isHeaders
    ? value.matchAll(/([\w-]{1,100}) ?[:=] ?(.+?)(?=$|\n|\\n|[,;] ?[\w-]+ ?[:=])/g)
    : value.matchAll(/(?:^|[\s;&,])(?:--([\w-]+)[ =]|([\w.-]+)=)["']?([^\s;&,"'=][^\s;&,"']*)/g)
  const [, scheme, credential = value] = /^(Bearer|Basic|Token|Bot) +(\S+)$/i.exec(value) ?? []
  const [, login = ''] = scheme === 'Basic' ? Buffer.from(credential, 'base64').toString().split(':') : []
  const isWhole = !isHeaders && addresses[0] !== value && isSecret(scheme ? 'token' : name, credential, place)
  return [
    ...(isWhole ? [[name, credential] as const] : []),
    ...(login ? [[name, login] as const] : []),
    ...addresses.flatMap((address) => inAddress(name, address)),
    ...(isPart ? [] : [...parts]).flatMap((part) =>
      inValue(
        part[1] ?? part[2] ?? '',
        part.at(-1) ?? '',
        isHeaders || /cookie$/i.test(name) ? 'private' : 'shared',
        true,
      ),
    ),
    ...shapes,
  ]
}

/** In variables or settings, however deep. In a list of arguments, an option names the value after it. */
export function secretsIn(data: unknown, place: Place = 'shared', name = ''): Known[] {
  if (typeof data === 'string') return inValue(name, data, place)
  if (typeof data === 'number') return senseOf(name) === 'password' ? inValue(name, String(data), place) : []
  if (typeof data !== 'object' || data === null) return []
  if (!Array.isArray(data))
    return Object.entries(data).flatMap(([key, item]) =>
      secretsIn(item, PRIVATE_PART.test(key) && typeof item === 'object' ? 'private' : place, key),
    )
  return data.flatMap((item: unknown, index) => {
    const before: unknown = data[index - 1]
    const isOption = typeof before === 'string' && /^--?[\w-]+$/.test(before) && !/^-/.test(String(item))
    return secretsIn(item, place, isOption ? before.replace(/^-H$/, 'header') : name.replace(/(?<=key|token)s$/i, ''))
  })
}

/** In a file of keys: variables, JSON, lines of `name: value`, or one key by itself. */
export function secretsInFile(path: string, content: Buffer): Known[] {
  const text = new TextDecoder(content[0] === 0xff ? 'utf-16le' : 'utf-8').decode(content).replace(/\r\n?/g, '\n')
  const place = isNamedForKeys(path) || content.length <= SETTINGS_BYTES ? 'private' : 'shared'
  const json = parseJson(text)
  if (typeof json === 'object') return secretsIn(json, place)
  // Shells and libraries differ on quotes and `#`, so a line is also taken as it stands.
  const lines = [...text.matchAll(/([\p{L}\d_.-]{1,100})["']?(?:[ \t]*[:=：]|(?<=password) )[ \t]*(.+)/gu)]
  const alone = /^\S+$/.test(text.trim()) && !/=[^=\n]/.test(text) ? inValue('key', text, 'private') : []
  const passwords = path.endsWith('.pgpass') ? (text.match(/(?<=:)[^:\n]+$/gm) ?? []) : []
  return [
    ...secretsIn(parseEnv(text), place),
    ...lines.flatMap(([, name = '', rest = '']) =>
      inValue(name, /^(["'])(.*)\1/.exec(rest)?.[2] ?? rest.replace(/\s+#.*/, ''), place),
    ),
    ...passwords.flatMap((password) => inValue('password', password, 'private')),
    ...alone,
    ...shapesIn(text).map(({ value }): Known => ['', value]),
  ]
}
