import type { Judgement } from '../domain/judge/judgement'
import type { Reason } from '../domain/judge/outcome'
import { AGENT_NAMES } from '../domain/model/agent'
import type { Target } from '../domain/model/target'
import { clip, oneLine } from '../domain/model/words'
import { passesNeeded, type Cell, type CellState } from '../domain/results/cell'
import type { Digest } from '../domain/results/digest'
import type { Status } from '../domain/results/summary'
import { expectationLabel } from './expectation'
import { outcomeLabel, reasonText } from './outcome'
import { say, words } from './say'

export function quotedPrompt(prompt: string): string {
  return `“${clip(oneLine(prompt), 70)}”`
}

export function statusLabel(status: Status | CellState | 'no-verdict'): string {
  return say(`status.${status}`)
}

/** What sets it apart from its agent's defaults. */
export function targetDetails({ model, effort, kind, pins, ...flags }: Target): string[] {
  const names = pins.flatMap((pin) => (pin.kind === 'neighbour' ? [pin.name] : [])).sort()
  return [
    model,
    effort && say('target.effort', { effort }),
    kind === 'mine' && say('target.mine'),
    names.length > 0 && say('target.neighbours', { names: clip(names.join(', '), 80) }),
    ...pins.map(
      (pin) => pin.kind !== 'neighbour' && say(`target.${pin.kind}`, { name: pin.name || pin.hash.slice(0, 4) }).trim(),
    ),
    flags.sendsDescriptions && say('setup.descriptions'),
    flags.allowsCommands && say('setup.commands'),
    flags.allowsUnconfined && say('setup.unconfined'),
  ].flatMap((each) => each || [])
}

export function targetLabel(target: Target): string {
  const details = targetDetails(target)
  return AGENT_NAMES[target.agent] + (details.length > 0 ? ` (${details.join(', ')})` : '')
}

function whyUnmeasured(reason: Reason): string {
  if (reason.code === 'met-without-load') return say('cell.no-load')
  if (reason.code === 'denied') return say('cell.denied')
  const cause = reason.code === 'failure' ? (reason.fault ?? reason.cause) : 'unreadable'
  const isNamed = cause !== 'unreadable' && cause !== 'interrupted' && cause !== 'ended-at-load'
  return say(isNamed ? `cell.${cause}` : 'cell.not-measured')
}

/** A cell in two or three words: its passes, or why it has no verdict. */
export function cellLabel({ state, attempts: { passed, failed }, loaded, reason }: Cell): string {
  const of = passed + failed
  if (state === 'pass' || state === 'fail') return `${passed}/${of}`
  if (state !== 'not-measured') return say(`cell.${state}`, loaded)
  return reason ? whyUnmeasured(reason) : say(of > 0 ? 'cell.undecided' : 'cell.not-measured', { passed, of })
}

/** What has to show beside its label. */
export function cellMarks({ isFlaky, takenBy, precededBy }: Cell): string[] {
  return [
    isFlaky && say('cell.flaky'),
    takenBy.length > 0 && say('cell.taken', { names: takenBy.join(', ') }),
    precededBy.length > 0 && say('cell.preceded', { names: precededBy.join(', ') }),
  ].flatMap((each) => each || [])
}

/** For where there is no colour to give its verdict. */
export function cellText(cell: Cell): string {
  const verdict = cell.state === 'pass' || cell.state === 'fail' ? `${statusLabel(cell.state)} ` : ''
  return [verdict + cellLabel(cell), ...cellMarks(cell)].join(', ')
}

function unmetText(expectation: Digest['unmet'][number]): string {
  return say('cell.unmet', { expectation: expectationLabel(expectation) })
}

/** What failed in an attempt. Empty when nothing did. */
export function whatFailed({ outcome, triggering, expectations }: Judgement): string[] {
  const unmet = expectations.filter(({ result }) => result === 'fail').map(unmetText)
  return triggering === 'fail' && outcome ? [outcomeLabel(outcome), ...unmet] : unmet
}

/** Why its attempts failed, or were not measured or judged. */
export function cellReasons({ state, wrongOutcomes, unmet, opinions, reason }: Cell): string[] {
  const fails = opinions.filter(({ verdict }) => verdict === 'fail')
  return [
    ...wrongOutcomes.map(outcomeLabel),
    ...unmet.map(unmetText),
    ...fails.map(({ tester, note }) =>
      say('cell.tester-failed', { tester, note: oneLine(note), hasNote: note !== '' }),
    ),
    ...(state === 'not-judged' ? [say('cell.unticked')] : []),
    ...(reason ? [words(reasonText(reason).message)] : []),
  ]
}

/** What would clear a failed cell. */
export function clearsText(cell: Cell): string {
  const count = passesNeeded(cell)
  return count === null ? say('cell.drifted') : say('cell.clears', { count, byTester: cell.reviews.verdict === 'fail' })
}
