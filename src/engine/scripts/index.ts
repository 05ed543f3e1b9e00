import type { ScriptReport } from '../../domain/model/scripts'
import { phrase, problem } from '../../messages/phrase'
import { problemOf, refusal } from '../../messages/problem'
import type { Subject } from '../checks/rule'
import { Invoker } from './invoke'
import { layoutOf } from './layout'
import { Prober } from './probes'
import { Reporter } from './reporter'
import { runCase } from './run-case'
import { Scratch, type Conditions } from './scratch'
import { nameOf, readScriptCases } from './script-cases'
import { findSuites, runCommand, runSuite } from './suites'

export interface ScriptOptions extends Conditions {
  readonly onProgress: (report: ScriptReport) => void
}

/**
 * Runs a skill's script tests. Call it only for a trusted folder, and unconfined only when the tester has asked for this run.
 * It never throws: what went wrong is in the report.
 */
export async function runScripts(skill: Subject, { onProgress, ...conditions }: ScriptOptions): Promise<ScriptReport> {
  const { signal, access } = conditions
  const reporter = new Reporter(onProgress)
  const { scripts: settings, problems: unread } = skill.settings

  try {
    reporter.update({})
    // An unreadable settings file may have `probes: false` or a command, which must not be ignored.
    if (unread[0]) throw refusal('script-run.settings-unread', { file: unread[0].file })
    const layout = layoutOf(skill)
    const suites = settings.command ? [] : findSuites(layout)
    const { cases, problems } = readScriptCases(skill.folder)
    problems.forEach((each) => reporter.addProblem(each))
    if (!settings.command && suites.length + cases.length === 0) return { ...reporter.report, state: 'done', step: '' }
    // A test may well pass by skipping what it cannot reach.
    if (access.network === 'withheld') reporter.addProblem(problem('scripts.network-withheld'))

    await Scratch.use(skill, layout, conditions, async (scratch) => {
      if (settings.command) {
        reporter.update({ step: phrase('script-run.running-command') })
        await runCommand(settings.command, scratch, settings, reporter)
      }
      for (const suite of suites) {
        reporter.update({ step: phrase('script-run.running-suite', { runner: suite.runner }) })
        await scratch.emptyHome()
        await runSuite(suite, scratch, settings, reporter)
      }
      if (cases.length > 0 && (settings.command || suites.length > 0)) await scratch.copy()
      const invoker = new Invoker(scratch)
      const prober: Prober = new Prober(skill, invoker, () =>
        reporter.update({ probes: prober.count, findings: prober.findings }),
      )
      for (const { file, each } of cases) {
        reporter.update({ step: phrase('script-run.running-case', { name: nameOf(each) }) })
        await runCase(file, each, { invoker, reporter, prober: settings.probes === false ? null : prober })
        reporter.update({ findings: prober.findings })
      }
    })
  } catch (error) {
    if (!signal.aborted) reporter.addProblem(problemOf(error))
  }
  return { ...reporter.report, state: signal.aborted ? 'cancelled' : 'done', step: '' }
}
