import { readFileSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import { pathToFileURL } from 'node:url'
import { z } from 'zod'
import { parseJson } from '../../domain/model/json'
import { LIMITS } from '../../domain/model/limits'
import type { Problem } from '../../domain/model/problem'
import { WHOLE_RUN, type ScriptResult } from '../../domain/model/scripts'
import { clip } from '../../domain/model/words'
import { phrase, problem } from '../../messages/phrase'
import { SAMPLES } from '../checks/scripts'
import { Tail } from '../files/tail'
import { pathFrom, RUNNERS } from '../paths'
import { inShell } from '../process/limited'
import { findProgram } from '../process/programs'
import { isWindows } from '../process/windows'
import type { SkillSettings } from '../skills/settings'
import type { Layout } from './layout'
import type { Reporter } from './reporter'
import type { Scratch } from './scratch'
import { lines } from './wordings'

type Runner = 'pytest' | 'unittest' | 'node --test' | 'unknown'

export interface Suite {
  readonly runner: Runner
  /** Where it runs, from the layout's root. */
  readonly cwd: string
  /** From there. */
  readonly files: readonly string[]
  /** The folder in which they were found, from there too. */
  readonly folder: string
  /** Every other file in it. */
  readonly others: readonly string[]
}

const POLL_MS = 100
const Reported = z.object({
  name: z.string(),
  status: z.enum(['planned', 'passed', 'failed', 'skipped', 'manual']),
  output: z.string(),
  note: z.enum(['expected-failure', 'unexpected-success', 'returned-false']).nullish(),
})

const IN_TESTS = /(^|\/)tests?\//
/** Among tests, `docs/` or `templates/` names what is tested. */
const TESTED = /(?<=(?:^|\/)tests?\/.*)(?<=\/)(?:docs?|templates?|references?|examples?)\//g
const OF_OTHER_RUNNERS = /\.(test|spec)\.[jt]sx$|[_.-](test|spec)\.(sh|go|rb)$|\.Tests\.ps1$/

const isSample = (path: string): boolean => SAMPLES.test(path.replace(TESTED, ''))

/** By content as well as name: some `test_*.py` files are tools, and some `*.test.js` files are templates. */
function runnerOf(path: string, read: () => string): Runner | null {
  if (isSample(path)) return null
  const isInTests = IN_TESTS.test(path)
  if (/(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(path)) {
    const text = read()
    // A class may inherit all of its tests.
    if (!/^\s*(async )?def test|^class Test\w*\(/m.test(text))
      return isInTests && /\bassert\b|__main__/.test(text) && !/TestCase|\bimport .*contract/.test(text)
        ? 'unknown'
        : null
    if (/TestCase\b/.test(text) && !/\bpytest\b|^def test/m.test(text)) return 'unittest'
    // `scripts/test_connection.py` may well call a live service.
    return isInTests || /\bpytest\b|^\s+assert /m.test(text) ? 'pytest' : null
  }
  // unittest finds `tests.py`, and pytest does not.
  if (/(^|\/)test[^/]*\.py$/.test(path)) return /TestCase\b[^]*\sdef test/.test(read()) ? 'unknown' : null
  // Elsewhere, `load_test.sh` is as likely a tool.
  if (isInTests && OF_OTHER_RUNNERS.test(path)) return 'unknown'
  const isNamed =
    /\.(test|spec)\.[cm]?[jt]s$|\.bats$|(^|\/)tests?\/(.*\/)?test(?![_-]?(helper|util|setup)s?\.)[^/]*\.(sh|[cm]?js)$/.test(
      path,
    )
  const mayBeNode = /\.[cm]?[jt]s$/.test(path) && (isNamed || isInTests)
  return mayBeNode && /['"]node:test['"]/.test(read()) ? 'node --test' : isNamed ? 'unknown' : null
}

export function findSuites({ files, skill, outsideTests }: Layout): Suite[] {
  const homes = [
    { folder: skill, cwd: skill },
    ...(outsideTests ? [{ folder: outsideTests, cwd: dirname(dirname(outsideTests)) }] : []),
  ]
  return homes.flatMap(({ folder, cwd }) => {
    const fromCwd = (path: string): string => pathFrom(cwd, path)
    const found = files
      .filter(({ path }) => path.startsWith(folder + sep))
      .map((file) => ({ ...file, path: fromCwd(file.path) }))
      .map(({ path, realPath, bytes }) => ({
        path,
        runner: bytes <= LIMITS.textFileBytes && runnerOf(path, () => readFileSync(realPath, 'utf8')),
      }))
    return (['pytest', 'unittest', 'node --test', 'unknown'] as const)
      .map((runner) => ({
        runner,
        cwd,
        folder: fromCwd(folder),
        files: found.filter((file) => file.runner === runner).map(({ path }) => path),
        others: found.filter((file) => file.runner !== runner).map(({ path }) => path),
      }))
      .filter((suite) => suite.files.length > 0)
  })
}

/** Folders, less what is not the suite's: pytest runs a file named to it even if the project says to ignore it. */
function pytestTargets({ files, folder, others }: Suite): string[] {
  const homes = new Set(files.map((file) => folder || (/^(.*?\/)??tests?\//.exec(file)?.[0] ?? '')))
  const stepsTo = (path: string): string[] => path.split('/').map((_, i, parts) => parts.slice(0, i + 1).join('/'))
  const needed = new Set(files.flatMap(stepsTo))
  // The project's `python_files` may make a test of any other file among its tests.
  const isUpToPytest = (path: string): boolean =>
    IN_TESTS.test(path) && !isSample(path) && !/(^|\/)test[^/]*$|_test\.py$/.test(path)
  const ignored = others
    .filter((path) => path.endsWith('.py') && !isUpToPytest(path))
    .flatMap((path) => stepsTo(path).find((step) => !needed.has(step)) ?? [])
    .filter((path) => !/(^|\/)(__init__|conftest)\.py$/.test(path))
  return [
    ...[...new Set(ignored)].map((path) => `--ignore=${path}`),
    ...(homes.has('') ? ['.'] : [...homes].map((home) => `./${home}`)),
  ]
}

async function commandOf(suite: Suite, { toolchain }: Scratch, report: string): Promise<string[] | Problem> {
  const { runner, files } = suite
  const [count, file] = [files.length, files[0]]
  const paths = files.map((path) => (path.startsWith('-') ? `./${path}` : path))
  if (runner === 'unknown') return problem('script-run.unknown-runner', { count, file })
  if (runner === 'node --test') {
    const node = await toolchain.node()
    const module = pathToFileURL(join(RUNNERS, 'node-reporter.mjs')).href
    // Node takes each for a glob, and passes over one that matches nothing.
    const globs = paths.map((path) => path.replace(/[[*?(]/g, '[$&]'))
    if (node) return [node, '--test', `--test-reporter=${module}`, `--test-reporter-destination=${report}`, ...globs]
    return problem('script-run.no-runtime', { count, file, program: 'Node' })
  }
  const python = await toolchain.python()
  if (!python) return problem('script-run.no-runtime', { count, file, program: 'Python 3' })
  // pytest runs unittest's tests too, with the conftest.py that they may count on.
  if ('pytest' in python.packages)
    return [
      python.path,
      '-m',
      'pytest',
      '-p',
      'skillwalk_pytest',
      '-p',
      'no:cacheprovider',
      '--continue-on-collection-errors',
      ...pytestTargets(suite),
    ]
  if (runner === 'unittest') return [python.path, join(RUNNERS, 'run_unittest.py'), ...paths]
  return problem('script-run.no-pytest', { count, file, python: python.path })
}

export async function runSuite(
  suite: Suite,
  scratch: Scratch,
  settings: SkillSettings['scripts'],
  reporter: Reporter,
): Promise<void> {
  const report = join(scratch.home, 'report.jsonl')
  const argv = await commandOf(suite, scratch, report)
  if (!Array.isArray(argv)) return reporter.addProblem(argv)
  const tail = new Tail(report)
  const statuses: ScriptResult['status'][] = []
  const awaited = new Set<string>()
  const collect = (): void => {
    for (const { name, status, output, note } of tail
      .read()
      .flatMap((line) => Reported.safeParse(parseJson(line)).data ?? [])) {
      if (status === 'planned') {
        awaited.add(name)
        continue
      }
      awaited.delete(name)
      statuses.push(status)
      reporter.addTest({ suite: suite.runner, name, status, output }, scratch, note && phrase(`script-run.${note}`))
    }
  }
  // Reading throws once the report is too large. The last read, below, reports that.
  const timer = setInterval(
    () =>
      void Promise.resolve()
        .then(collect)
        .catch(() => clearInterval(timer)),
    POLL_MS,
  )
  // The plugin has a folder to itself: anything beside it would hide a module of the same name.
  const env = { SKILLWALK_REPORT: report, PYTHONPATH: join(RUNNERS, 'plugin') }
  const seconds = settings.timeout ?? LIMITS.suiteSeconds
  const { exitCode, stopped, stdout, stderr } = await scratch
    .run({ argv, cwd: join(scratch.root, suite.cwd), env, seconds })
    .finally(() => clearInterval(timer))
  collect()

  // pytest exits with 5 when nothing is left to run.
  const isExplained = exitCode === 0 || exitCode === 5 || (exitCode === 1 && statuses.includes('failed'))
  const { runner, files } = suite
  if (!isExplained)
    reporter.addTest(
      { suite: runner, name: WHOLE_RUN, status: 'failed', output: `${stdout}\n${stderr}`.trim() },
      scratch,
      stopped ?? phrase('script-run.runner-exited', { exitCode }),
    )
  else if (awaited.size > 0 && !statuses.includes('failed'))
    reporter.addProblem(problem('script-run.unfinished', { runner, count: awaited.size, name: [...awaited][0] }))
  else if (statuses.length === 0) reporter.addProblem(problem('script-run.no-test-found', { runner, file: files[0] }))
}

/** cmd.exe has no exit code for it. */
const NOT_FOUND_BY_CMD = /^'[^'\n]+' is not recognized as/m

/** The author's own command, in place of the suites that would be found. Its exit code is its one result. */
export async function runCommand(
  command: string | string[],
  scratch: Scratch,
  settings: SkillSettings['scripts'],
  reporter: Reporter,
): Promise<void> {
  const [program = '', ...args] = Array.isArray(command) ? command : inShell(command)
  // Windows would find only an .exe by itself, and `npm` is none.
  const found = isWindows() && /^[\w-]+$/.test(program) && findProgram(program, await scratch.environment(false))
  const argv = [found || program, ...args]
  const name = [command].flat().join(' ')
  const { exitCode, stopped, stdout, stderr } = await scratch.run({
    argv,
    cwd: scratch.skill,
    seconds: settings.timeout ?? LIMITS.suiteSeconds,
  })
  const output = [stdout, stderr].filter(Boolean).join('\n')
  const systemError = stopped?.phrase === 'stopped.not-started' && stopped.values?.cause
  const isMissing =
    exitCode === 127 ||
    (exitCode !== 0 && NOT_FOUND_BY_CMD.test(stderr)) ||
    (typeof systemError === 'string' && /ENOENT|No such file/.test(systemError))
  if (isMissing)
    reporter.addProblem(
      problem('script-run.command-missing', { command: name, cause: lines(stopped, clip(output.trim(), 200)) }),
    )
  else
    reporter.addTest({ suite: 'command', name, status: exitCode === 0 ? 'passed' : 'failed', output }, scratch, stopped)
}
