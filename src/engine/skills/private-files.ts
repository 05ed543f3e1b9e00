import { existsSync, readFileSync } from 'node:fs'
import { LIMITS } from '../../domain/model/limits'
import { isExport } from './exports'
import { listSkillFiles, type SkillFile, type SkillFiles } from './files'
import { ignoredIn } from './git-ignore'

/** A file manager names a copy `.env copy` or `.env (1)`, and Emacs `#.env#`. */
const ENVIRONMENT = /(^|\/)(#?\.env([ #._-][^/]*)?|[^/]+\.env|\.envrc|\.dev\.vars|\.flaskenv)$/i
const KEY_STORE = /\.(p12|pfx|jks|keystore|kdbx)$|(^|\/)(\.pgpass|[._]netrc|\.git-credentials|\.htpasswd)$/i
const CREDENTIALS =
  /\.(pem|key|ppk|p8|secret|token|tfvars)$|(^|\/)(id_(rsa|dsa|ecdsa|ed25519)|\.npmrc|\.pypirc|\.(secrets?|credentials|ssh|aws)\/.*|([^/]*[._-])?(secrets?|credentials?|creds|token|api[_-]?keys?|auth|cookies|passwords?|service[_-]?account)([ ._-][^/]*)?|[^/]*(密钥|密码|凭证)[^/]*)$/i
/** A page or a script about credentials, or a form for the user to fill in. */
const ONLY_ABOUT = /\.(md|mdx|rst|html?|css|svg|png|py|[cm]?[jt]sx?|sh|rb|ps1|go|rs)$/i
const BLANK_FORM = /[._-](example|sample|template|tmpl|dist|defaults?|schema)(\.\w+)?$/i

const SECRET_NAME = String.raw`(?:pass(?:word|wd|phrase)?|pwd|secret|token|(?:api|access|app|private|secret|auth|licen[cs]e)[_-]?key|_key|credentials?|authorization|cookie|密钥|密码)`
const QUOTED_SECRET = new RegExp(String.raw`${SECRET_NAME}["']?[ \t]*[:=：][ \t]*["']([^"'\n]{4,})["']`, 'gi')
const BARE_SECRET = new RegExp(String.raw`${SECRET_NAME}[ \t]*[:=：][ \t]*([^\s"'{[]{4,})`, 'gi')
const SURE_SECRET = /PRIVATE KEY( BLOCK)?-----|PuTTY-User-Key|:\/\/[^\s/:@]+:(?![$<{])[^\s/@]+@/
const PLACEHOLDER = /^[$<{%[]|your|example|placeholder|changeme|xxx|\*\*\*|^(?:true|false|null|none)$|^(.)\1*$/i
/** A build's output is the skill's code, whatever strings it holds. */
const BUILT = /(^|\/)(dist|build|out|lib|vendor)\/|\.min\.\w+$/
const OF_CASES = /((^|[/._-])(cases?|evals?|prompts)[._-]|用例)[^/]*$/i
/** Such as a template of a Kubernetes Secret. */
const SPECIMEN = /(^|\/)(assets|templates?|examples?|samples?|references?)\//i

export const isNamedForKeys = (path: string): boolean =>
  [ENVIRONMENT, KEY_STORE, CREDENTIALS].some((name) => name.test(path))

function holdsSecret(path: string, text: string): boolean {
  const assigned = ONLY_ABOUT.test(path) ? [QUOTED_SECRET] : [QUOTED_SECRET, BARE_SECRET]
  return (
    SURE_SECRET.test(text) ||
    assigned.some((pattern) => [...text.matchAll(pattern)].some(([, value = '']) => !PLACEHOLDER.test(value)))
  )
}

/** Enough of UTF-16, which PowerShell writes, to find a name and its value. */
const textOf = (content: Buffer): string => content.toString().replaceAll('\0', '')

/** `unknown` for a file in no repository that no `.gitignore` names. */
type Standing = 'ignored' | 'shared' | 'unknown'

function isPrivate(path: string, standing: Standing, read: () => Buffer): boolean {
  const isEnvironment = ENVIRONMENT.test(path) && !ONLY_ABOUT.test(path) && !BLANK_FORM.test(path)
  const isNamed = CREDENTIALS.test(path) && !ONLY_ABOUT.test(path) && !BLANK_FORM.test(path)
  if (KEY_STORE.test(path)) return true
  if (isEnvironment) return standing !== 'shared' || holdsSecret(path, textOf(read()))
  if (!(standing === 'ignored' ? isNamed || !BUILT.test(path) : isNamed)) return false
  const text = textOf(read())
  // Cases and records may well quote a password, and must not be lent to an attempt for it.
  if (OF_CASES.test(path) || text.includes('should_trigger') || isExport(path, text)) return false
  if (standing === 'ignored') return isNamed || holdsSecret(path, text)
  return SPECIMEN.test(path) ? SURE_SECRET.test(text) : holdsSecret(path, text)
}

/** For a file that is known only by its path and content, such as one in a stored revision. */
export function looksPrivate(path: string, content: Buffer): boolean {
  return isPrivate(path, 'unknown', () => content)
}

function contentOf({ realPath, bytes }: SkillFile): Buffer {
  try {
    return bytes > LIMITS.textFileBytes ? Buffer.alloc(0) : readFileSync(realPath)
  } catch {
    // The checks report a file that cannot be read.
    return Buffer.alloc(0)
  }
}

export interface PrivateFile extends SkillFile {
  /** Git would leave it out of a release. */
  readonly isIgnored: boolean
}

/** The files that hold the user's own keys: an attempt may be lent them, and they are never hashed or stored. */
export function privateAmong(folder: string, listed: SkillFiles): PrivateFile[] {
  const { files, repository } = listed
  const isIgnored = ignoredIn(folder, listed)
  const isSkillIgnored = isIgnored('SKILL.md')
  // Where git ignores the whole skill, as under an ignored `.claude`, that says nothing of any one file.
  const standingOf = (path: string): Standing =>
    isSkillIgnored ? 'unknown' : isIgnored(path) ? 'ignored' : repository ? 'shared' : 'unknown'
  const found = files.filter((file) => isPrivate(file.path, standingOf(file.path), () => contentOf(file)))
  // A link gives the same keys another name.
  return files
    .filter(({ realPath }) => found.some((each) => each.realPath === realPath))
    .map((file) => ({ ...file, isIgnored: isIgnored(file.path) }))
}

/** None for a folder that has gone. */
export function privateFilesOf(folder: string): PrivateFile[] {
  return existsSync(folder) ? privateAmong(folder, listSkillFiles(folder)) : []
}
