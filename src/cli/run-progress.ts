import type { EngineState } from '../domain/contract'
import { oneLine } from '../domain/model/words'
import type { Progress } from '../domain/results/sampling'
import { columnLabel } from '../messages/column'
import { outcomeLabel } from '../messages/outcome'
import { progressLabel } from '../messages/sampling'
import { say } from '../messages/say'
import { clipped } from './columns'
import { tell } from './output'

const BAR_CELLS = 24
const CLEAR_LINE = '\r\x1b[2K'

function bar(progress: Progress): string {
  const filled = Math.round((progress.done / Math.max(1, progress.total)) * BAR_CELLS)
  const line = `${'█'.repeat(filled)}${'░'.repeat(BAR_CELLS - filled)} ${progressLabel(progress)}`
  return clipped(line, (process.stderr.columns || 80) - 1)
}

/** Only on a terminal. Null takes it away. */
export function drawBar(progress: Progress | null): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + (progress ? bar(progress) : ''))
}

/** On a terminal a bar that is redrawn, and in a log a line for each attempt. Both go to stderr. */
export function progressReporter(skill?: string): (sampling: EngineState['sampling']) => void {
  let reported: number | undefined
  return (sampling) => {
    if (!sampling) return
    const { progress, samples, cases, plan } = sampling
    if (process.stderr.isTTY) return drawBar(progress)
    for (const { caseId, target, purpose, outcome } of samples.slice(reported ?? samples.length)) {
      const prompt = clipped(oneLine(cases.find(({ id }) => id === caseId)?.prompt ?? ''), 51)
      const second = say('cli.run.who', { agent: columnLabel(target, plan.agents), purpose })
      const who = skill ? say('cli.comma', { first: skill, second }) : second
      const soFar = progress ? progressLabel(progress) : say('cli.run.done')
      tell(say('cli.run.progress', { progress: soFar, who, outcome: outcomeLabel(outcome), prompt }))
    }
    reported = samples.length
  }
}

export function endProgress(): void {
  drawBar(null)
}
