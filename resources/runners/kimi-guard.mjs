// Kimi Code's hook before a headless tool call. It refuses all that guard.json, which lies beside it, does not allow.
import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'

const READERS = ['Read', 'ReadMediaFile', 'Grep', 'Glob']
const WRITERS = ['Write', 'Edit']
/** A quoted text in which nothing is run, an escaped character, a joining of outputs, or one ordinary character. */
const PIECE = String.raw`'[^']*'|"(?:[^"\\$\x60]|\\[^])*"|\\[^]|>&[12](?!\S)|[^'"\\;&|<>$\x60()#\n]`
/** Where a command's output goes, if that is a plain path. */
const OUTPUT = String.raw`>>? *([\p{L}\p{N}_./:-]+)(?= |$|[;&|\n])`
const PART = new RegExp(String.raw`((?:${OUTPUT}|${PIECE})*)(?:&&|\|\|?|;|\n|$)`, 'uy')

const policy = JSON.parse(readFileSync(new URL('guard.json', import.meta.url), 'utf8'))

/** With links followed, as far as the path exists. */
function real(path) {
  if (existsSync(path)) return realpathSync.native(path)
  return dirname(path) === path ? path : join(real(dirname(path)), basename(path))
}

function located(path, from = policy.workspace) {
  const native = sep === '/' ? path : path.replace(/^\/([a-z])(\/|$)/i, '$1:/')
  return resolve(
    from,
    native.replace(/^~(?=[\\/]|$)/, () => homedir()),
  )
}

function isWithin(folders, path) {
  const ways = folders.map((folder) => relative(real(folder), real(path)))
  return ways.some((way) => !isAbsolute(way) && way.split(sep)[0] !== '..')
}

/** The commands on a line. Null if it has anything that could run another. */
function partsOf(line) {
  const parts = []
  for (PART.lastIndex = 0; PART.lastIndex < line.length;) {
    const [, part] = PART.exec(line) ?? []
    if (part === undefined) return null
    if (part.trim()) parts.push(part.trim())
  }
  return parts
}

function mayRun({ command, cwd = '.' }) {
  if (!policy.commands) return true
  const parts = partsOf(command)
  // After a `cd` that failed, or one in a pipe, the shell is still where it was.
  const places = [located(cwd)]
  const isAllowed = (part) => {
    if (!policy.commands.some((start) => `${part} `.startsWith(`${start} `))) return false
    if (/^cd( |$)/.test(part)) {
      const [, ...spellings] = /^cd +(?:'([^']+)'|"([^"]+)"|([^\s'"\\*?[{~-][^\s'"\\*?[{]*))$/.exec(part) ?? []
      const to = spellings.find(Boolean)
      return to !== undefined && places.push(...places.map((place) => located(to, place))) < 64
    }
    const outputs = [...part.matchAll(new RegExp(`${OUTPUT}|${PIECE}`, 'gu'))].flatMap(([, path]) => path ?? [])
    const staysIn = (path) => places.every((place) => isWithin([policy.workspace], located(path, place)))
    return outputs.every((path) => path === '/dev/null' || (!path.includes('..') && staysIn(path)))
  }
  return parts !== null && parts.every(isAllowed) && places.every((place) => isWithin(policy.readable, place))
}

/** A `*` takes slashes too, so that a rule never forbids less than its author meant. */
function matches(glob, text) {
  if (glob.startsWith('!')) return !matches(glob.slice(1), text)
  const source = glob
    .replace(/[.+^$()|[\]\\]/g, '\\$&')
    .replaceAll('?', '.')
    .replace(/\*\*\/|\*+/g, '.*')
    .replace(/\{(.*?)\}/g, (_, choices) => `(${choices.replaceAll(',', '|')})`)
  return new RegExp(`^${source}$`, 'is').test(text)
}

function isForbidden(name, { command, path, skill, url, query, subagent_type: role }) {
  const paths = path ? [located(path), relative(policy.workspace, located(path))] : []
  const subjects = [command, ...(partsOf(command ?? '') ?? []), path, ...paths, skill, url, query, role].filter(Boolean)
  return policy.forbidden.some(
    ({ tool, subject }) => matches(tool, name) && (!subject || subjects.some((each) => matches(subject, each))),
  )
}

function allows({ tool_name: name, tool_input: input }) {
  if (isForbidden(name, input)) return false
  if (name === 'Bash') return mayRun(input)
  if (READERS.includes(name)) return isWithin(policy.readable, located(input.path ?? '.'))
  if (WRITERS.includes(name)) return isWithin([policy.workspace], located(input.path))
  return new RegExp(policy.free).test(name)
}

function decide() {
  try {
    return allows(JSON.parse(readFileSync(0, 'utf8')))
  } catch {
    return false
  }
}

if (!decide()) {
  process.stderr.write('Permission for this call was denied.')
  process.exitCode = 2
}
