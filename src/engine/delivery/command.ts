import { existsSync } from 'node:fs'
import { mkdir, stat } from 'node:fs/promises'
import { isAbsolute, join, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { executedPrograms } from '../../domain/judge/executed'
import { commandOf } from '../../domain/judge/expectations/delivery'
import { KILLED } from '../../domain/judge/expectations/ending'
import type { Phrase, Wording } from '../../domain/model/phrase'
import { detailPhrase } from '../../messages/expectation'
import { phrase, sentences } from '../../messages/phrase'
import { fail, pass, unknown } from '../attempts/tested'
import { withWholeNumbers } from '../../domain/judge/expectations/text'
import { lineOf } from '../../domain/model/command-line'
import type { Tested } from '../../domain/model/expectation'
import { oneLine } from '../../domain/model/words'
import { tagOf } from '../attempts/workspace'
import { confinerFor, type Confinement } from '../process/confine'
import { inherited, type Environment } from '../process/environment'
import { findProgram } from '../process/programs'
import { runLimited, type Command, type Ran } from '../process/limited'
import { lackOf } from '../requirements/lack'
import { isEmpty, type Delivered } from './files'
import type { Before } from './untouched'

export interface Trying extends Delivered {
  readonly env: Environment
  readonly before: Before
  readonly reply: string
  readonly sourceFolder: string
  /** The skill's source and the data folder. */
  readonly guarded: readonly string[]
  readonly allowsUnconfined: boolean
}

/** What a program prints when the sandbox blocks it. */
export const CONFINED =
  /Read-only file system|EROFS|Operation not permitted|^(bwrap|sandbox-exec): (?!.*Permission denied)/m
const LAST_WORDS = 300

/** By Skillwalk's limit on output, or by the system, as when memory is short. */
const isCutShort = ({ phrase: code, values }: Phrase): boolean =>
  code === 'stopped.output' || values?.signal === 'SIGKILL' || values?.signal === 'SIGTERM'

type Running = Pick<Command, 'argv' | 'seconds' | 'stdin'> & Pick<Confinement, 'programs' | 'readable'>

/** Confined, and with none of the user's variables. Null if there is no sandbox, and no consent to do without one. */
export async function runInWorkspace(
  { argv, programs, readable = [], ...limited }: Running,
  { staged, env, guarded, allowsUnconfined, signal }: Trying,
): Promise<(Ran & { readonly isConfined: boolean }) | null> {
  const home = join(staged.scratch, 'command-home')
  await mkdir(home, { recursive: true })
  const confiner = await confinerFor({ writable: [staged.workspace, home], hidden: guarded, programs, readable, env })
  if (!confiner && !allowsUnconfined) return null
  const ran = await runLimited({
    ...limited,
    argv: [...(confiner ?? []), ...argv],
    cwd: staged.workspace,
    env: { ...inherited(env, home, home), PATH: env.PATH ?? '', PYTHONDONTWRITEBYTECODE: '1', PYTHONUTF8: '1' },
    tag: `${tagOf(staged)}-command`,
    signal,
  })
  return { ...ran, isConfined: confiner !== null }
}

/** Adds the end of what a program printed, less the names of these temporary folders. */
export function withPrinted(detail: Wording, printed: string, folders: readonly string[]): Wording {
  const said = folders.reduce(
    (text, each) => text.replaceAll(`${each}/`, ''),
    oneLine(stripVTControlCharacters(printed)),
  )
  const output = (said.length > LAST_WORDS ? '…' : '') + said.slice(-LAST_WORDS)
  return sentences(detail, said && phrase('command-test.printed', { output }))
}

/** Runs generated code in its workspace. */
export async function commandPasses(value: string, trying: Trying): Promise<Tested> {
  const { staged, env } = trying
  const {
    argv: [name = '', ...args],
    prints,
    seconds,
  } = commandOf(value)
  const isOwn = /[/\\]/.test(name) && !isAbsolute(name)
  const program = isOwn || isAbsolute(name) ? resolve(staged.workspace, name) : findProgram(name, env)
  if (!program || !existsSync(program))
    return isOwn ? fail(phrase('command-test.no-file', { name })) : unknown(phrase('command-test.no-program', { name }))

  // A program with nothing in it exits with 0.
  const command = lineOf([name, ...args])
  for (const path of executedPrograms(command)) {
    const stats = await stat(resolve(staged.workspace, path)).catch(() => null)
    if (await isEmpty({ path, stats }, staged)) return fail(phrase('delivered.named-empty', { path }))
  }

  // Generated code must not choose what is opened up to it, as it could by a link.
  const ran = await runInWorkspace({ argv: [program, ...args], programs: isOwn ? [] : [program], seconds }, trying)
  if (!ran) return unknown(phrase('command-test.no-sandbox'))
  const { exitCode, stopped, stdout, stderr, isConfined } = ran
  const withOutput = (detail: Wording): Wording =>
    withPrinted(detail, stderr.replace(/^\s+at .*$/gm, '').trim() || stdout, [staged.workspace])
  const missing = prints.find((text) => !new RegExp(withWholeNumbers(text)).test(stripVTControlCharacters(stdout)))
  if (exitCode === 0 && !missing) return pass(withOutput(phrase('command-test.passed', { isConfined })))
  if (stopped) return isCutShort(stopped) ? unknown(stopped) : fail(stopped)

  // Test runners report on stdout.
  const output = stripVTControlCharacters(`${stdout}\n${stderr}`)
  const lack = lackOf({ command, output, hasFailed: exitCode !== 0, isTest: true }, staged)
  if (lack) return unknown(withOutput(detailPhrase({ code: 'lack', ...lack })))
  if (exitCode === 0) return fail(withOutput(phrase('command-test.not-printed', { text: missing })))
  if (isConfined && exitCode === KILLED) return unknown(withOutput(detailPhrase({ code: 'call-killed' })))
  if (isConfined && CONFINED.test(output)) return unknown(withOutput(phrase('command-test.blocked')))
  return fail(withOutput(phrase('command-test.failed', { exitCode })))
}
