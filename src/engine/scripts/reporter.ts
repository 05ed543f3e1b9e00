import { sep } from 'node:path'
import { identityOf, withEachText, type Wording } from '../../domain/model/phrase'
import type { Problem } from '../../domain/model/problem'
import { NO_SCRIPTS_RUN, type ScriptReport, type ScriptResult } from '../../domain/model/scripts'
import { phrase } from '../../messages/phrase'
import { maskSecrets } from '../secrets/shapes'
import { excuseOf, hindranceOf } from './hindrance'
import { buriedCause, shortened } from './output'
import { withoutQuotedSigns } from './quoted'
import type { Scratch } from './scratch'
import { lines, paragraphs } from './wordings'

/** The report of one run of a skill's tests, as it grows. */
export class Reporter {
  report: ScriptReport = { ...NO_SCRIPTS_RUN, state: 'running', step: phrase('script-run.copying') }

  constructor(private readonly onProgress: (report: ScriptReport) => void) {}

  update(change: Partial<ScriptReport>): void {
    this.onProgress((this.report = { ...this.report, ...change }))
  }

  addProblem(problem: Problem): void {
    const { problems } = this.report
    if (!problems.some(({ message }) => identityOf(message) === identityOf(problem.message)))
      this.update({ problems: [...problems, problem] })
  }

  /** With an excuse, the result is not measured, whatever its status. */
  addResult(result: ScriptResult, excuse: Problem | null = null): void {
    if (excuse) this.addProblem(excuse)
    const output = withEachText(paragraphs(excuse?.message, result.output), (text) => maskSecrets(shortened(text)))
    const status = excuse ? 'not-measured' : result.status
    this.update({ results: [...this.report.results, { ...result, status, output }] })
  }

  /** A result as its runner gave it. `note` is Skillwalk's own line above the output. */
  addTest(result: ScriptResult & { output: string }, scratch: Scratch, note?: Wording | null): void {
    const fromSkill = (text: string): string => text.replaceAll(scratch.skill + sep, '')
    const printed = fromSkill(result.output)
    const output = lines(note && withEachText(note, fromSkill), printed)
    if (result.status !== 'failed') return this.addResult({ ...result, output })
    this.addResult(
      { ...result, output: paragraphs(buriedCause(printed), output) },
      excuseOf(
        hindranceOf({ output: withoutQuotedSigns(result.output, scratch.layout), hasFailed: true }, scratch),
        scratch,
      ),
    )
  }
}
