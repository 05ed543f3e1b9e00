import { existsSync } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { isAbsolute, join, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { commandOf } from '../../domain/judge/expectations/delivery'
import { fail, pass, unknown } from '../attempts/tested'
import { withWholeNumbers } from '../../domain/judge/expectations/text'
import type { Tested } from '../../domain/model/expectation'
import { oneLine } from '../../domain/model/words'
import { tagOf } from '../attempts/workspace'
import { confinerFor } from '../process/confine'
import { inherited, type Environment } from '../process/environment'
import { findProgram } from '../process/programs'
import { runLimited } from '../process/limited'
import type { Delivered } from './files'

export interface Trying extends Delivered {
  readonly env: Environment
  /** The skill's source and the data folder. */
  readonly guarded: readonly string[]
  readonly allowsUnconfined: boolean
  readonly signal: AbortSignal
}

const NEEDS_CONSENT =
  'It was not run: this machine cannot confine it. On Linux, install bubblewrap. Or allow generated code to run unconfined, in the set-up or with --run-unconfined.'
/** How a runtime says that the machine, or the confinement, lacks something. */
const NO_INTERPRETER =
  /env: .+: No such file or directory|: bad interpreter|^\S*sh: .*(?<!\/\S*): (command )?not found$/m
const NO_NETWORK =
  /ENOTFOUND|EAI_AGAIN|ENETUNREACH|Network is unreachable|failure in name resolution|Could not resolve host/
const NO_PACKAGE = /No module named '?([\p{L}\w]+)|Cannot find (?:package|module) '((?:@[^/']+\/)?[^./'][^/']*)/u
const LAST_WORDS = 300

/** Runs generated code in its workspace, with none of the user's variables. */
export async function commandPasses(value: string, trying: Trying): Promise<Tested> {
  const { staged, env, signal } = trying
  const {
    argv: [name = '', ...args],
    prints,
    seconds,
  } = commandOf(value)
  const isOwn = /[/\\]/.test(name) && !isAbsolute(name)
  const program = isOwn || isAbsolute(name) ? resolve(staged.workspace, name) : findProgram(name, env)
  if (!program || !existsSync(program))
    return isOwn ? fail(`There is no ${name}.`) : unknown(`This machine has no \`${name}\` on its PATH.`)

  const home = join(staged.scratch, 'command-home')
  await mkdir(home, { recursive: true })
  // Generated code must not choose what is opened up to it, as it could by a link.
  const confiner = await confinerFor({
    writable: [staged.workspace, home],
    hidden: trying.guarded,
    programs: isOwn ? [] : [program],
    env,
  })
  if (!confiner && !trying.allowsUnconfined) return unknown(NEEDS_CONSENT)
  const own = {
    ...inherited(env, home, home),
    PATH: env.PATH ?? '',
    PYTHONDONTWRITEBYTECODE: '1',
    PYTHONUTF8: '1',
  }
  const argv = [...(confiner ?? []), program, ...args]
  const { exitCode, stopped, stdout, stderr } = await runLimited({
    argv,
    cwd: staged.workspace,
    env: own,
    tag: `${tagOf(staged)}-command`,
    seconds,
    signal,
  })

  const said = oneLine(stripVTControlCharacters(stderr.replace(/^\s+at .*$/gm, '').trim() || stdout)).replaceAll(
    `${staged.workspace}/`,
    '',
  )
  const quoted = said && ` It said: “${said.length > LAST_WORDS ? '…' : ''}${said.slice(-LAST_WORDS)}”`
  if (stopped) return fail(stopped)
  if (exitCode !== 0) {
    const [, python, node] = NO_PACKAGE.exec(stderr) ?? []
    const lacking = python ?? node
    // A bad import of the workspace's own code is the program's fault.
    if (lacking && !existsSync(join(staged.workspace, lacking)))
      return unknown(`It needs \`${lacking}\`, which is not installed here.${quoted}`)
    if (exitCode === 127 && NO_INTERPRETER.test(stderr))
      return unknown(`It needs a program that this machine lacks.${quoted}`)
    if (confiner && NO_NETWORK.test(stderr)) return unknown(`It needs the network, which it is not given.${quoted}`)
    return fail(`It exited with ${exitCode}.${quoted}`)
  }
  const missing = prints.find((text) => !new RegExp(withWholeNumbers(text)).test(stripVTControlCharacters(stdout)))
  return missing
    ? fail(`It did not print “${missing}”.${quoted}`)
    : pass(`It exited with 0, ${confiner ? 'confined' : 'unconfined'}.${quoted}`)
}
