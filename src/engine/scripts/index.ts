import type { ScriptReport } from '../../domain/model/scripts'
import { problemOf, Refusal } from '../../messages/problem'
import { networkWithheldText } from '../../messages/scripts'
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
 * Layer 2. Call it only for a trusted folder, and unconfined only when the tester has asked for this run.
 * It never throws: what went wrong is in the report.
 */
export async function runScripts(skill: Subject, { onProgress, ...conditions }: ScriptOptions): Promise<ScriptReport> {
  const { signal, access } = conditions
  const reporter = new Reporter(onProgress)
  const { scripts: settings, problems: unread } = skill.settings

  try {
    reporter.update({})
    // Its `probes: false` or its command would be lost with it.
    if (unread[0])
      throw new Refusal({
        message: `Nothing was run: ${unread[0].file} cannot be read.`,
        remedy: 'Correct it, as its finding says.',
      })
    const layout = layoutOf(skill)
    const suites = settings.command ? [] : findSuites(layout)
    const { cases, problems } = readScriptCases(skill.folder)
    problems.forEach((problem) => reporter.addProblem(problem))
    if (!settings.command && suites.length + cases.length === 0) return { ...reporter.report, state: 'done', step: '' }
    // A test may well pass by skipping what it cannot reach.
    if (access.network === 'withheld') reporter.addProblem(networkWithheldText())

    await Scratch.use(skill, layout, conditions, async (scratch) => {
      if (settings.command) {
        reporter.update({ step: 'Running the configured command' })
        await runCommand(settings.command, scratch, settings, reporter)
      }
      for (const suite of suites) {
        reporter.update({ step: `Running ${suite.runner}` })
        await scratch.emptyHome()
        await runSuite(suite, scratch, settings, reporter)
      }
      if (cases.length > 0 && (settings.command || suites.length > 0)) await scratch.copy()
      const invoker = new Invoker(scratch)
      const prober: Prober = new Prober(skill, invoker, () =>
        reporter.update({ probes: prober.count, findings: prober.findings }),
      )
      for (const { file, each } of cases) {
        reporter.update({ step: `Running and probing ${nameOf(each)}` })
        await runCase(file, each, { invoker, reporter, prober: settings.probes === false ? null : prober })
        reporter.update({ findings: prober.findings })
      }
    })
  } catch (error) {
    if (!signal.aborted) reporter.addProblem(problemOf(error))
  }
  return { ...reporter.report, state: signal.aborted ? 'cancelled' : 'done', step: '' }
}
