import type { Wording } from '../domain/model/phrase'
import { callsFor, CONTROLS, isControl, type ItemRuling, type JudgeId, type Ruling } from '../domain/model/ruling'
import { CALIBRATION, type Calibration, type Disagreement } from '../domain/results/calibration'
import { agentName } from './agent'
import { quotedPrompt } from './cell'
import { rateLabel } from './figures'
import { withAside } from './joined'
import { sentences } from './phrase'
import { say, words } from './say'

export function judgeName({ agent, model }: JudgeId): Wording {
  return withAside(agentName(agent), model ?? '')
}

/** Whose answers they are, or why there are none to show. */
export function rulingLabel(ruling: Ruling): string {
  const { fault, items } = ruling
  const judge = judgeName(ruling)
  if (fault) return say(isControl(fault) ? 'ruling.fault.control' : `ruling.fault.${fault}`, { judge })
  return say(items.length > 0 ? 'ruling.by' : 'ruling.held', { judge })
}

/** A doubted answer's reason argues for an answer that did not stand, so the doubt takes its place. */
export function itemReason({ reason, doubt }: ItemRuling): string {
  return doubt ? say(`ruling.doubt.${doubt}`) : reason
}

function itemText(item: ItemRuling): string {
  const quote = item.quote && say('ruling.quote', { quote: item.quote })
  return words(sentences(say(`ruling.answer.${item.answer}`), itemReason(item), quote))
}

/** Whether its answers count, and if not, what would change that. */
export function standingText({ lacks, agreement, falsePasses }: Calibration): string {
  if (!lacks) return say('ruling.calibrated')
  const counts = { count: agreement.of, notMet: falsePasses.of, met: agreement.of - falsePasses.of }
  return say(`ruling.lacks.${lacks}`, { ...CALIBRATION, ...counts })
}

export function calibrationRows({ agreement, kappa, falsePasses, counts }: Calibration): [string, string][] {
  return [
    [say('ruling.agreement'), rateLabel(agreement)],
    [say('ruling.kappa'), kappa?.toFixed(2) ?? say('ruling.no-kappa')],
    [say('ruling.false-passes'), rateLabel(falsePasses)],
    [say('ruling.cannot-tell'), String(counts.cannotTell)],
  ]
}

export function disagreementText({ item, prompt, tester }: Disagreement): string {
  return say('ruling.disagreement', { item, prompt: quotedPrompt(prompt), isFalsePass: !tester })
}

/** All that is known of a judge, as a title and lines of plain text. */
export function calibrationText(calibration: Calibration): readonly [string, string[]] {
  const { heldAttemptIds, disagreements } = calibration
  const lines = [
    standingText(calibration),
    ...calibrationRows(calibration).map(([name, text]) => say('record.pair', { name, text })),
    ...(heldAttemptIds.length > 0 ? [say('ruling.held-attempts', { count: heldAttemptIds.length })] : []),
    ...disagreements.map(disagreementText),
  ]
  return [say('ruling.judge', { judge: judgeName(calibration) }), lines]
}

/** As `run --json`, `gate --json` and the JSON record give them. Nothing for a skill that no model has judged. */
export function judgesJson(judges: readonly Calibration[]): object {
  const worded = judges.map((each) => ({ ...each, isCalibrated: each.lacks === null }))
  return worded.length > 0 ? { judges: worded } : {}
}

/** What judging so many checklists takes, said before it starts. */
export function callsText(checklists: number): string {
  const controls = CONTROLS.length
  return checklists > 0 ? say('ruling.calls', { calls: callsFor(checklists), controls }) : say('ruling.nothing')
}

/** A ruling as lines of plain text, given the checklist's items. */
export function rulingLines(ruling: Ruling, items: readonly string[]): string[] {
  return ruling.items.map((item, index) => say('record.pair', { name: items[index] ?? '', text: itemText(item) }))
}
