import { sep } from 'node:path'
import type { Problem } from '../../domain/model/problem'
import { NO_SCRIPTS_RUN, type ScriptReport, type ScriptResult } from '../../domain/model/scripts'
import { maskSecrets } from '../secrets/shapes'
import { excuseOf, hindranceOf } from './hindrance'
import { shortened, withCauseFirst } from './output'
import { withoutQuotedSigns } from './quoted'
import type { Scratch } from './scratch'

/** The report of one run of a skill's tests, as it grows. */
export class Reporter {
  report: ScriptReport = { ...NO_SCRIPTS_RUN, state: 'running', step: 'Copying the skill' }

  constructor(private readonly onProgress: (report: ScriptReport) => void) {}

  update(change: Partial<ScriptReport>): void {
    this.onProgress((this.report = { ...this.report, ...change }))
  }

  addProblem(problem: Problem): void {
    const { problems } = this.report
    if (!problems.some(({ message }) => message === problem.message)) this.update({ problems: [...problems, problem] })
  }

  /** With an excuse it is not measured, whatever it came to. */
  addResult(result: ScriptResult, excuse: Problem | null = null): void {
    if (excuse) this.addProblem(excuse)
    const output = maskSecrets(shortened([excuse?.message, result.output].filter(Boolean).join('\n\n')))
    const status = excuse ? 'not-measured' : result.status
    this.update({ results: [...this.report.results, { ...result, status, output }] })
  }

  /** A result as its runner gave it. */
  addTest(result: ScriptResult & { output: string }, scratch: Scratch): void {
    const output = result.output.replaceAll(scratch.skill + sep, '')
    if (result.status !== 'failed') return this.addResult({ ...result, output })
    this.addResult(
      { ...result, output: withCauseFirst(output) },
      excuseOf(
        hindranceOf({ output: withoutQuotedSigns(result.output, scratch.layout), hasFailed: true }, scratch),
        scratch,
      ),
    )
  }
}
