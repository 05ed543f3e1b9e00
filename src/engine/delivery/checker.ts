// Runs the author's checker on the workspace and the reply. Its files are copied out only while it runs.
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { dirname, join, posix } from 'node:path'
import { checkerOf } from '../../domain/judge/expectations/delivery'
import { escaped } from '../../domain/judge/expectations/text'
import type { CheckerFile, Tested } from '../../domain/model/expectation'
import type { Wording } from '../../domain/model/phrase'
import { detailPhrase } from '../../messages/expectation'
import { phrase, sentences } from '../../messages/phrase'
import { fail, pass, unknown } from '../attempts/tested'
import { createPlace, removePlace, tagOf } from '../attempts/workspace'
import { hashOf, lfHashOf } from '../files/hash'
import type { Ran } from '../process/limited'
import { lackOf } from '../requirements/lack'
import { interpreterOf, NoInterpreter } from '../scripts/invoke'
import { usersToolchain } from '../scripts/toolchain'
import { CONFINED, runInWorkspace, withPrinted, type Trying } from './command'

const NOT_MET = 1

const copyOf = (folder: string, { from }: CheckerFile): string =>
  join(folder, posix.normalize(`/${from.replaceAll('\\', '/')}`))

/** Returns the first file that is no longer the one which the case pins. */
async function copyOut(files: readonly CheckerFile[], source: string, folder: string): Promise<string | undefined> {
  for (const file of files) {
    const content = await readFile(join(source, file.from)).catch(() => null)
    if (!content || (lfHashOf(content) ?? hashOf(content)) !== file.hash) return file.from
    await mkdir(dirname(copyOf(folder, file)), { recursive: true })
    await writeFile(copyOf(folder, file), content, { mode: 0o755 })
  }
  return undefined
}

/**
 * Python and Node exit with 1 after an uncaught error too, and a shell goes on after one. `tag` is in the paths of the
 * checker's own files, so a trace from the agent's code, which the checker ran, is no crash. Nor is a failed `assert`.
 */
function hasCrashed({ exitCode, stderr }: Ran, tag: string, isNode: boolean): boolean {
  const own = escaped(tag)
  if (new RegExp(`${own}.{0,300}: (line |行 ?|第 ?)\\d+|^(bwrap|sandbox-exec): `, 'm').test(stderr)) return true
  if (exitCode !== NOT_MET) return exitCode !== 0
  const trace = new RegExp(`^ *(File "|at ).{0,500}${own}|${own}.{0,300}(:\\d+:in | line \\d|\\.rb:\\d+: )`, 'm')
  const isUncaught =
    trace.test(stderr) || (isNode && /^Node\.js v[\d.]+\s*$/.test(stderr.trimEnd().split('\n').at(-1) ?? ''))
  return isUncaught && !/^AssertionError\b/m.test(stderr)
}

/** Of a trace, only the error's own line says what went wrong. */
function wordsOf({ stdout, stderr }: Ran): string {
  const error = stderr.match(/^[\w.]*(Error|Exception)\b.*/gm)?.at(-1)
  return `${stdout}\n${error ?? stderr}`
}

export async function checkerPasses(value: string, trying: Trying): Promise<Tested> {
  const { staged, expectations, env, reply, sourceFolder } = trying
  const files = expectations.find((each) => each.checker && each.value === value)?.checker ?? []
  const [script] = files
  if (!script) return unknown(phrase('checker.not-found'))
  const { argv, seconds } = checkerOf(value)
  const place = await createPlace()
  try {
    const folder = place.workspace
    const changed = await copyOut(files, sourceFolder, folder)
    if (changed) return unknown(phrase('checker.changed', { path: changed }))
    const path = copyOf(folder, script)
    const programs = await interpreterOf(path, { toolchain: usersToolchain(env) })
    const ran = await runInWorkspace(
      { argv: [...programs, path, ...argv.slice(1)], programs, readable: [folder], stdin: reply, seconds },
      trying,
    )
    if (!ran) return unknown(phrase('command-test.no-sandbox'))
    if (ran.stopped) return unknown(ran.stopped)

    const { exitCode, stderr, isConfined } = ran
    const said = (detail: Wording): Wording => withPrinted(detail, wordsOf(ran), [staged.workspace, folder])
    const isCrash = hasCrashed(ran, tagOf(place), /\bnode(\.exe)?$/.test(programs[0] ?? ''))
    if (exitCode === 0 && !isCrash) return pass(said(phrase('checker.passed', { isConfined })))
    const lack = lackOf({ command: script.from, output: stderr, hasFailed: true, isTest: true }, staged)
    if (lack) return unknown(said(detailPhrase({ code: 'lack', ...lack })))
    if (isConfined && CONFINED.test(stderr)) return unknown(said(phrase('command-test.blocked')))
    return isCrash ? unknown(said(phrase('checker.crashed', { exitCode }))) : fail(said(phrase('checker.failed')))
  } catch (error) {
    if (error instanceof NoInterpreter) return unknown(sentences(error.problem.message, error.problem.remedy))
    throw error
  } finally {
    await removePlace(place)
  }
}
