import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Problem } from '../../domain/model/problem'
import { problem } from '../../messages/phrase'
import { PACKAGE_OF } from '../checks/python-modules'
import { ancestorsOf, isInside } from '../paths'
import { isDeclared, isOwnModule } from '../requirements/lack'
import { missingIn, NO_NETWORK, NO_SPACE, unsetVariableIn } from '../requirements/signs'
import { shortened } from './output'
import type { Scratch } from './scratch'

/** Something that kept a script from doing its work, whatever its input. */
export interface Hindrance extends Problem {
  /** False for a module of the skill's own, and a program that it uses without declaring it. */
  readonly isOfMachine: boolean
  /** Whether a text that a case expects asks for this very error. */
  readonly isNamedBy: (text: string) => boolean
}

export interface Printed {
  readonly output: string
  readonly hasFailed: boolean
  /** A case's arguments, and the names of its variables. */
  readonly given?: readonly string[]
}

interface Said extends Required<Printed> {
  /** The output's messages alone. */
  readonly said: string
}

/** Frames and quoted source, where a test may only be naming the error that it expects; and pytest's mark. */
const NOT_A_MESSAGE = /^( {4}|>).*\n|^E +/gm
/** Under pytest, what could not be started reads just like a file that could not be opened. */
const NOT_SPAWNED = /subprocess\.py\b.*(?:FileNotFoundError|\nFileNotFoundError)/
const NO_FILE = /No such file or directory: '([\w+-]+)'/
/** With Go's wording, and how macOS refuses. */
const OFFLINE = new RegExp(`${NO_NETWORK.source}|network is unreachable|connect EPERM|urlopen error \\[Errno 1\\]`)
/** `fetch` says only that it failed, unless its cause is printed. */
const NO_ANSWER = new RegExp(
  `${OFFLINE.source}|\\[Errno (61|111)\\]|ECONNREFUSED|[Cc]onnection refused|Failed to connect to|fetch failed`,
)
const PORT = /(?:(?:127\.0\.0\.1|localhost|::1)(?:\]?:|['"]?, ?| port )|\bport=)(?!53\b)(\d{1,5})\b/g
const READ_ONLY = /Read-only file system|EROFS|只读文件系统/
const NOT_THERE = /No such file or directory|ENOENT|Directory nonexistent|没有那个文件/
const DENIED = /Operation not permitted|EPERM/
const KEPT_OUT = new RegExp([READ_ONLY, NOT_THERE, DENIED].map(({ source }) => source).join('|'))
const PATH = /(?<=['"‘])\/[^'"’\\\n]+|(?<=\s)\/[^\s:'",]+/g

/** Whether these words, in a test's output, would be taken for the machine's fault. */
export function isSign(text: string): boolean {
  return [NO_ANSWER, READ_ONLY, NO_SPACE].some((sign) => sign.test(text)) || missingIn(text, true) !== undefined
}

function ofMachine(sign: RegExp, { message, remedy }: Problem): Hindrance {
  return { message, remedy, isOfMachine: true, isNamedBy: (text) => sign.test(text) }
}

function isNeeded(name: string, { source: { folder, scripts }, layout }: Scratch): boolean {
  const around = layout.files.map(({ realPath }) => realPath).filter((path) => !isInside(path, folder))
  return isDeclared(name, { folder, scripts: scripts.map(({ realPath }) => realPath) }, around)
}

/** A package that is there may lack the file that was asked of it, or be named only in a line on usage. */
function isInstalled(name: string, { python, skill, root }: Scratch): boolean {
  const known = (PACKAGE_OF[name] ?? name).toLowerCase().replace(/[-_.]+/g, '-')
  return (
    Object.hasOwn(python?.packages ?? {}, known) ||
    ancestorsOf(skill, root).some((above) => existsSync(join(above, 'node_modules', name)))
  )
}

function notInstalled({ said, hasFailed }: Said, scratch: Scratch): Hindrance | null {
  const spawned = NOT_SPAWNED.test(said) && NO_FILE.exec(said)?.[1]
  const missing = spawned ? { kind: 'program', name: spawned, isOfRuntime: false } : missingIn(said, hasFailed)
  if (!missing || (missing.kind === 'package' && isInstalled(missing.name, scratch))) return null
  const { kind, name } = missing
  const { source } = scratch
  const isOwn =
    name === source.name ||
    isOwnModule(
      name,
      source.text.body,
      source.files.map(({ path }) => path),
    )
  const isOfMachine = missing.isOfRuntime || (!isOwn && (kind === 'package' || isNeeded(name, scratch)))
  const installed = kind === 'program' ? kind : /No module named|\bpip/.test(said) ? 'python-package' : 'package'
  return {
    ...problem(`script-lack.${isOfMachine ? installed : 'undeclared'}`, { name }),
    isOfMachine,
    isNamedBy: (text) => text.includes(name) || /ModuleNotFound|No module|Cannot find|command not found/.test(text),
  }
}

function notSet({ said, hasFailed, given }: Said, scratch: Scratch): Hindrance | null {
  const name = hasFailed && unsetVariableIn(said)
  if (!name || given.includes(name) || !isNeeded(name, scratch)) return null
  return ofMachine(new RegExp(name), problem('script-lack.variable', { name }))
}

function noNetwork({ said, output, given }: Said, { access, portsOutside }: Scratch): Hindrance | null {
  const whole = [output, ...given].join('\n')
  // A name that is reserved for tests of a wrong address resolves nowhere.
  if (!NO_ANSWER.test(said) || /\/\/[\w.-]+\.invalid\b/.test(whole)) return null
  if (access.unconfined || access.network === 'allowed')
    return OFFLINE.test(said) ? ofMachine(OFFLINE, problem('script-lack.offline')) : null
  // If nothing listens on that port outside the sandbox either, the sandbox is not the cause.
  const ports = [...whole.matchAll(PORT)].map(([, port]) => Number(port))
  if (!OFFLINE.test(said) && ports.length > 0 && !ports.some((port) => portsOutside.includes(port))) return null
  if (access.network === 'withheld') return ofMachine(NO_ANSWER, problem('scripts.network-withheld'))
  return ofMachine(NO_ANSWER, problem('script-lack.network'))
}

function outsideCopy({ said }: Said, scratch: Scratch): Hindrance | null {
  if (scratch.access.unconfined) return null
  const isKeptFrom = (line: string, path: string): boolean =>
    NOT_THERE.test(line)
      ? scratch.hides(path) || scratch.hides(dirname(path))
      : READ_ONLY.test(line) || process.platform === 'darwin'
  const path = said
    .split('\n')
    .filter((line) => KEPT_OUT.test(line))
    .flatMap((line) => (line.match(PATH) ?? []).filter((each) => isKeptFrom(line, each)))
    .find((each) => !isInside(each, scratch.place.scratch))
  if (!path && !READ_ONLY.test(said)) return null
  return ofMachine(KEPT_OUT, problem('script-lack.outside', { path, hasPath: path !== undefined }))
}

function noSpace({ said }: Said): Hindrance | null {
  return NO_SPACE.test(said) ? ofMachine(NO_SPACE, problem('script-lack.space')) : null
}

/** Read from what a test or a script printed. */
export function hindranceOf({ output: whole, hasFailed, given = [] }: Printed, scratch: Scratch): Hindrance | null {
  const output = shortened(whole).replaceAll('\r\n', '\n')
  const said = { output, hasFailed, given, said: output.replace(NOT_A_MESSAGE, '') }
  const found = [notInstalled, notSet, noNetwork, outsideCopy, noSpace].flatMap((find) => find(said, scratch) ?? [])
  return found.find(({ isOfMachine }) => isOfMachine) ?? found[0] ?? null
}

/** Why a failure proves nothing, if so. With the network withheld, none does: a script may word that as it likes. */
export function excuseOf(hindrance: Hindrance | null, { access }: Scratch): Problem | null {
  if (hindrance?.isOfMachine) return { message: hindrance.message, remedy: hindrance.remedy }
  return access.network === 'withheld' ? problem('scripts.network-withheld') : null
}
