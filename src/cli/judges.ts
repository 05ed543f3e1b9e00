import { oneLine } from '../domain/model/words'
import type { Calibration } from '../domain/results/calibration'
import { calibrationText } from '../messages/ruling'
import { print } from './output'

export function printJudges(judges: readonly Calibration[]): void {
  for (const [title, lines] of judges.map(calibrationText)) print([`\n${title}`, ...lines.map(oneLine)].join('\n  '))
}
