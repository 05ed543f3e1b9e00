import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'
import { Refusal } from '../../domain/model/problem'
import { NO_SCRIPTS_RUN, type ScriptReport, type ScriptTry } from '../../domain/model/scripts'
import { problemOf } from '../../messages/problem'
import type { Subject } from '../checks/rule'
import type { Environment } from '../process/environment'
import { maskSecrets } from '../secrets/shapes'
import { Invoker, NoInterpreter, type Invoked } from './invoke'
import { missesOf } from './judge'
import { layoutOf } from './layout'
import { Prober } from './probes'
import { Scratch } from './scratch'
import { readScriptCases, SCRIPT_CASES, type ScriptCase } from './script-cases'
import { findSuites, runCommand, runSuite, shortened, type Sink } from './suites'
import { toolchainOf } from './toolchain'

export interface ScriptOptions {
  readonly env: Environment
  readonly signal: AbortSignal
  readonly onProgress: (report: ScriptReport) => void
}

const nameOf = ({ name, script, args }: ScriptCase): string => name ?? [script, ...args].join(' ')

function transcriptOf(misses: readonly string[], { stdout, stderr }: Invoked): string {
  return shortened(
    [misses.join('\n'), stdout && `stdout:\n${stdout}`, stderr && `stderr:\n${stderr}`].filter(Boolean).join('\n\n'),
  )
}

/** Such a case needs the skill's folder itself, which is no fault of the script's. */
function namesShippedFile({ args, fixtures }: ScriptCase, skill: string): boolean {
  const copied = fixtures.map((fixture) => basename(fixture))
  return args
    .map((arg) => arg.replace(/^--[\w-]+=/, '').replace(/^\.\//, ''))
    .some((path) => /[./]\w/.test(path) && !copied.includes(path) && existsSync(join(skill, path)))
}

async function runCase(each: ScriptCase, invoker: Invoker, prober: Prober | null, sink: Sink): Promise<void> {
  const { work, skill } = invoker.scratch
  const result = { suite: SCRIPT_CASES, name: nameOf(each) }
  try {
    const ran = await invoker.invoke(each)
    const misses = await missesOf(each.expected, ran, { cwd: work, skill })
    sink.onResult({ ...result, status: misses.length > 0 ? 'failed' : 'passed', output: transcriptOf(misses, ran) })
    if (!prober || !each.probes || ran.stopped) return
    const input = `the input of “${nameOf(each)}”`
    if (misses.length === 0) {
      prober.examine(each, input, ran, null)
      if (ran.exitCode === 0) await prober.probe(each, ran)
    } else if (
      !namesShippedFile(each, skill) &&
      (await missesOf(each.expected, await invoker.invoke({ ...each, inSkillFolder: true }), { cwd: skill, skill }))
        .length === 0
    ) {
      prober.report(
        each,
        input,
        {
          rule: 'probe-working-folder',
          did: 'works only from the skill’s own folder. An agent runs it from the user’s project',
        },
        ran,
      )
    }
  } catch (error) {
    if (error instanceof NoInterpreter) sink.onProblem(problemOf(error))
    else if (error instanceof Refusal)
      sink.onResult({ ...result, status: 'failed', output: `${error.message} ${error.remedy}` })
    else throw error
  }
}

/** Layer 2. Call it only for a trusted folder. It never throws: what went wrong is in the report. */
export async function runScripts(skill: Subject, { env, signal, onProgress }: ScriptOptions): Promise<ScriptReport> {
  let report: ScriptReport = { ...NO_SCRIPTS_RUN, state: 'running', step: 'Copying the skill' }
  const update = (change: Partial<ScriptReport>): void => onProgress((report = { ...report, ...change }))
  const sink: Sink = {
    onResult: (result) => update({ results: [...report.results, { ...result, output: maskSecrets(result.output) }] }),
    onProblem: (problem) =>
      report.problems.some(({ message }) => message === problem.message) ||
      update({ problems: [...report.problems, problem] }),
  }
  const { scripts: settings, problems: unread } = skill.settings

  try {
    update({})
    // Its `probes: false` or its command would be lost with it.
    if (unread[0])
      throw new Refusal(`Nothing was run: ${unread[0].file} cannot be read.`, 'Correct it, as its finding says.')
    const layout = layoutOf(skill)
    const suites = settings.command ? [] : findSuites(layout)
    const { cases, problems } = readScriptCases(skill.folder)
    problems.forEach((problem) => sink.onProblem(problem))
    if (!settings.command && suites.length + cases.length === 0) return { ...report, state: 'done', step: '' }

    await Scratch.use(layout, toolchainOf(skill, env, true), signal, async (scratch) => {
      if (settings.command) {
        update({ step: 'Running the configured command' })
        await runCommand(settings.command, scratch, settings, sink)
      }
      for (const suite of suites) {
        update({ step: `Running ${suite.runner}` })
        await scratch.emptyHome()
        await runSuite(suite, scratch, settings, sink)
      }
      if (cases.length > 0 && (settings.command || suites.length > 0)) await scratch.copy()
      const invoker = new Invoker(scratch)
      const prober: Prober = new Prober(skill, invoker, () =>
        update({ probes: prober.count, findings: prober.findings }),
      )
      for (const each of cases) {
        update({ step: `Running and probing ${nameOf(each)}` })
        await runCase(each, invoker, settings.probes === false ? null : prober, sink)
        update({ findings: prober.findings })
      }
    })
  } catch (error) {
    if (!signal.aborted) sink.onProblem(problemOf(error))
  }
  return { ...report, state: signal.aborted ? 'cancelled' : 'done', step: '' }
}

/** One run of one script, for the tester to look at. */
export function tryScript(
  skill: Subject,
  each: ScriptCase,
  { env, signal }: Omit<ScriptOptions, 'onProgress'>,
): Promise<ScriptTry> {
  return Scratch.use(layoutOf(skill), toolchainOf(skill, env, true), signal, async (scratch) => {
    const { exitCode, stopped, stdout, stderr, files } = await new Invoker(scratch).invoke(each)
    return { exitCode, stopped, files, stdout: shortened(stdout), stderr: shortened(stderr) }
  })
}
