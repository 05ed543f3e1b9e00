import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Problem } from '../../domain/model/problem'
import { networkWithheldText } from '../../messages/scripts'
import { ancestorsOf, isInside } from '../paths'
import type { Scratch } from './scratch'

/** Something that kept a script from doing its work, whatever its input. */
export interface Hindrance extends Problem {
  /** False for a package or a program that the skill uses without declaring it. */
  readonly isOfMachine: boolean
  /** Whether a text that a case expects asks for this very error. */
  readonly isNamedBy: (text: string) => boolean
}

/** Frames and quoted source, where a test may only be naming the error that it expects. */
const QUOTED_CODE = /^( {4}|>).*/gm
const NO_MODULE =
  /No module named (?:\\?'([\p{L}\w]+)\\?'|([\p{L}\w]+)$)|Cannot find (?:package|module) \\?'((?:@[\w.-]+\/)?\w[\w.-]*)(?=\\?['/])/mu
const NO_COMMAND = /(?:^|: )([\w.+-]+): (?:command )?not found$|^\S*env: ['‘]?([\w.+-]+)['’]?: No such file/m
const NOT_SPAWNED = /No such file or directory: '([\w.+-]+)'|\bspawn(?:Sync)? ([\w.+-]+) ENOENT/
const UNSET = /KeyError|not set|unset|missing|required|unbound|\bset\b|设置|設定|缺少/i
const OFFLINE =
  /ENOTFOUND|EAI_AGAIN|E(NET|HOST)UNREACH|Network is unreachable|failure in name resolution|(Name or service|servname provided, or) not known|getaddrinfo failed|Could not resolve (host|proxy)|unable to resolve host|NameResolutionError|connect EPERM|urlopen error \[Errno 1\]/
const REFUSED = /ECONNREFUSED|Connection refused|ConnectionRefusedError|Failed to connect to/
/** All that `fetch` says, unless its cause is printed. */
const NO_ANSWER = /\bfetch failed\b/
const PORT = /(?:(?:127\.0\.0\.1|localhost|::1)(?:\]?:|['"]?, ?| port )|\bport=)(\d{2,5})\b/g
const READ_ONLY = /Read-only file system|EROFS/
const DENIED = /Operation not permitted|EPERM/
const NOT_THERE = /No such file or directory|ENOENT|Directory nonexistent/
const PATH = /(?<=['"‘])\/[^'"’\\\n]+|(?<=\s)\/[^\s:'",]+/g

const nameIn = (said: string, pattern: RegExp): string | undefined => pattern.exec(said)?.slice(1).find(Boolean)

function lack(name: string, isDeclared: boolean, install: string): Hindrance {
  return {
    message: `A script needs \`${name}\`, which ${isDeclared ? 'is not installed here' : 'the skill neither ships nor declares'}.`,
    remedy: isDeclared ? `${install}, then run the tests again.` : 'Correct the name, or declare it and install it.',
    isOfMachine: isDeclared,
    isNamedBy: (text) => text.includes(name) || /ModuleNotFound|No module|Cannot find|command not found/.test(text),
  }
}

function ofMachine(sign: RegExp, { message, remedy }: Problem): Hindrance {
  return { message, remedy, isOfMachine: true, isNamedBy: (text) => sign.test(text) }
}

function missingPackage(said: string, { needs, skill, root }: Scratch): Hindrance | null {
  const name = nameIn(said, NO_MODULE)
  // A package that is there may lack the file that was asked of it.
  if (!name || ancestorsOf(skill, root).some((above) => existsSync(join(above, 'node_modules', name)))) return null
  const install = said.includes('No module named')
    ? 'Install it in a .venv in the skill, or for the python3 on your PATH'
    : 'Run `npm install` in the skill'
  return lack(name, needs.includes(name), install)
}

function missingProgram(said: string, { needs }: Scratch): Hindrance | null {
  // What could not be spawned reads just like a file that could not be opened.
  const spawned = nameIn(said, NOT_SPAWNED)
  const name = nameIn(said, NO_COMMAND) ?? (spawned && !spawned.includes('.') && needs.includes(spawned) && spawned)
  return name ? lack(name, needs.includes(name), 'Install it and put it on your PATH') : null
}

function missingVariable(said: string, { needs }: Scratch): Hindrance | null {
  const lines = said.split('\n').filter((line) => UNSET.test(line))
  const name = needs.namesOf('variable').find((each) => lines.some((line) => line.includes(each)))
  if (!name) return null
  return {
    message: `A script needs the variable \`${name}\`, and tests are given none of yours.`,
    remedy: 'Set a stand-in in the test, or under `env` in the script case.',
    isOfMachine: true,
    isNamedBy: (text) => text.includes(name),
  }
}

function noNetwork(said: string, { access, portsOutside }: Scratch, whole: string): Hindrance | null {
  // A name that is reserved for tests of a wrong address resolves nowhere.
  if (/\w\.invalid\b/.test(whole)) return null
  const sign = new RegExp([OFFLINE, REFUSED, NO_ANSWER].map(({ source }) => source).join('|'))
  if (access.unconfined || access.network === 'allowed') {
    const remedy = 'Check this machine’s connection and the address, then run the tests again.'
    return OFFLINE.test(said) ? ofMachine(sign, { message: 'A script could not reach the network.', remedy }) : null
  }
  // Where nobody listens outside either, the confinement made no difference, as when a test's own server did not start.
  const ports = [...whole.matchAll(PORT)].map(([, port]) => Number(port))
  const isOwnServer = ports.length > 0 && !ports.some((port) => portsOutside.includes(port))
  if (!OFFLINE.test(said) && (isOwnServer || !sign.test(said))) return null
  if (access.network === 'withheld') return ofMachine(sign, networkWithheldText())
  return ofMachine(sign, {
    message: 'A script tried to reach the network or a server on this machine, and tests run without either.',
    remedy:
      'Have the test start its own server. Or write `scripts: { network: true }` in skillwalk.yaml, and allow it.',
  })
}

function outsideCopy(said: string, scratch: Scratch): Hindrance | null {
  if (scratch.access.unconfined) return null
  const isKeptFrom = (line: string, path: string): boolean =>
    NOT_THERE.test(line)
      ? scratch.hides(path) || scratch.hides(dirname(path))
      : READ_ONLY.test(line) || (process.platform === 'darwin' && DENIED.test(line))
  const sign = new RegExp([READ_ONLY, DENIED, NOT_THERE].map(({ source }) => source).join('|'))
  const path = said
    .split('\n')
    .filter((line) => sign.test(line))
    .flatMap((line) => (line.match(PATH) ?? []).filter((each) => isKeptFrom(line, each)))
    .find((each) => !isInside(each, scratch.place.scratch))
  if (!path && !READ_ONLY.test(said)) return null
  return ofMachine(sign, {
    message: `A script tried to use ${path ?? 'a file'}, outside the copy that tests run on.`,
    remedy: 'Keep what it reads in the skill, and have it write to its working folder or a temporary one.',
  })
}

/** Read from what a test or a script printed. */
export function hindranceOf(output: string, scratch: Scratch, args: readonly string[] = []): Hindrance | null {
  const said = output.replace(QUOTED_CODE, '')
  const found = [missingPackage, missingProgram, missingVariable, noNetwork, outsideCopy].flatMap(
    (find) => find(said, scratch, [output, ...args].join('\n')) ?? [],
  )
  return found.find(({ isOfMachine }) => isOfMachine) ?? found[0] ?? null
}

/** Why a failure proves nothing, if so. With the network withheld, none does: a script may word that as it likes. */
export function excuseOf(hindrance: Hindrance | null, { access }: Scratch): Problem | null {
  if (hindrance?.isOfMachine) return { message: hindrance.message, remedy: hindrance.remedy }
  return access.network === 'withheld' ? networkWithheldText() : null
}
