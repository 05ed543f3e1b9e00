import type { Judgement } from '../domain/judge/judgement'
import type { Reason } from '../domain/judge/outcome'
import type { Phrase, Wording } from '../domain/model/phrase'
import type { Target } from '../domain/model/target'
import { clip, oneLine } from '../domain/model/words'
import { passesNeeded, type Cell, type CellState } from '../domain/results/cell'
import type { Digest } from '../domain/results/digest'
import type { Status } from '../domain/results/summary'
import { agentName } from './agent'
import { expectationPhrase } from './expectation'
import { clippedList, withAside, withCommas } from './joined'
import { outcomeLabel, reasonText } from './outcome'
import { phrase } from './phrase'
import { say, words } from './say'

export function quotedPrompt(prompt: string): string {
  return `“${clip(oneLine(prompt), 70)}”`
}

export function statusLabel(status: Status | CellState | 'no-verdict'): string {
  return say(`status.${status}`)
}

function differencesOf({ model, effort, kind, pins, ...flags }: Target): Wording[] {
  const names = pins.flatMap((pin) => (pin.kind === 'neighbour' ? [pin.name] : [])).sort()
  return [
    model,
    effort && phrase('target.effort', { effort }),
    kind === 'mine' && phrase('target.mine'),
    names.length > 0 && phrase('target.neighbours', { names: clippedList(names, 80) }),
    ...pins.map(({ kind: pinned, ...pin }) => {
      const name = pin.name || pin.hash.slice(0, 4)
      return pinned !== 'neighbour' && phrase(`target.${pinned}`, { name, isNamed: name !== '' })
    }),
    flags.sendsDescriptions && phrase('setup.descriptions'),
    flags.allowsCommands && phrase('setup.commands'),
    flags.allowsUnconfined && phrase('setup.unconfined'),
  ].flatMap((each) => each || [])
}

/** How a target differs from its agent's defaults. */
export function targetDetails(target: Target): string[] {
  return differencesOf(target).map(words)
}

export function targetPhrase(target: Target): Wording {
  return withAside(agentName(target.agent), withCommas(...differencesOf(target)))
}

export function targetLabel(target: Target): string {
  return words(targetPhrase(target))
}

function whyUnmeasured(reason: Reason): string {
  if (reason.code === 'met-without-load') return say('cell.no-load')
  if (reason.code === 'mock-unanswered') return say('mock.cell')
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

/** The warnings that are shown next to a cell's label. */
export function cellMarks({ isFlaky, byModel, takenBy, precededBy }: Cell): string[] {
  return [
    isFlaky && say('cell.flaky'),
    byModel > 0 && say('ruling.mark'),
    takenBy.length > 0 && say('cell.taken', { names: takenBy }),
    precededBy.length > 0 && say('cell.preceded', { names: precededBy }),
  ].flatMap((each) => each || [])
}

/** With the verdict in words, for output that has no colour. */
export function cellText(cell: Cell): string {
  const { state } = cell
  const label = cellLabel(cell)
  const text = state === 'pass' || state === 'fail' ? say('cell.judged', { verdict: statusLabel(state), label }) : label
  return words(withCommas(text, ...cellMarks(cell)))
}

function unmetText(expectation: Digest['unmet'][number]): string {
  return say('cell.unmet', { expectation: expectationPhrase(expectation) })
}

/** What failed in an attempt. Empty when nothing did. */
export function whatFailed({ outcome, triggering, expectations }: Judgement): string[] {
  const unmet = expectations.filter(({ result }) => result === 'fail').map(unmetText)
  return triggering === 'fail' && outcome ? [outcomeLabel(outcome), ...unmet] : unmet
}

/** Why its attempts failed, or were not measured or judged. */
export function cellReasons({ state, byModel, wrongOutcomes, unmet, opinions, reason }: Cell): string[] {
  const fails = opinions.filter(({ verdict }) => verdict === 'fail')
  return [
    ...wrongOutcomes.map(outcomeLabel),
    ...unmet.map(unmetText),
    ...(byModel > 0 ? [say('ruling.by-model', { count: byModel })] : []),
    ...fails.map(({ tester, note }) =>
      say('cell.tester-failed', { tester, note: oneLine(note), hasNote: note !== '' }),
    ),
    ...(state === 'not-judged' ? [say('cell.unticked')] : []),
    ...(reason ? [words(reasonText(reason).message)] : []),
  ]
}

/** What would clear a failed cell. */
export function clearsPhrase(cell: Cell): Phrase {
  const count = passesNeeded(cell)
  const byTester = cell.reviews.verdict === 'fail'
  return count === null ? phrase('cell.drifted') : phrase('cell.clears', { count, byTester })
}

export function clearsText(cell: Cell): string {
  return words(clearsPhrase(cell))
}
