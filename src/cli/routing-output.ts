import stringWidth from 'string-width'
import type { ShownMatrix } from '../domain/contract/routing'
import type { Problem } from '../domain/model/problem'
import { oneLine } from '../domain/model/words'
import {
  countOf,
  entangled,
  firstLoadOf,
  isMisrouted,
  isRouted,
  tableOf,
  type Pair,
  type TableRow,
} from '../domain/results/routing'
import type { Progress, Sampling } from '../domain/results/sampling'
import { quotedPrompt, targetLabel } from '../messages/cell'
import { withAside, withLabel } from '../messages/joined'
import { reasonText } from '../messages/outcome'
import { sentences } from '../messages/phrase'
import { loadedLabel, matrixLabel, outOfDate, toldLabel } from '../messages/routing'
import { progressLabel } from '../messages/sampling'
import { say, words } from '../messages/say'
import { clipped, columnWidth, labelled, padded } from './columns'
import { print, tell } from './output'
import { drawBar } from './run-progress'

/** So many fit a terminal of 100 columns. */
const SHOWN_SKILLS = 12
const SHOWN_PAIRS = 20
/** The pairs whose prompts and descriptions are printed too. */
const OPENED_PAIRS = 3
const SHOWN_PROMPTS = 3
const NAME_COLUMNS = 28

export function problemLine({ message, remedy }: Problem): string {
  return words(sentences(message, remedy))
}

function flushRight(text: string, width: number): string {
  return ' '.repeat(Math.max(0, width - stringWidth(text))) + text
}

function openedPair({ expected, loaded, prompts }: Pair, { descriptions }: ShownMatrix): string[] {
  const described = [expected, loaded ?? ''].flatMap((name) =>
    Object.hasOwn(descriptions, name) ? [words(withLabel(name, oneLine(descriptions[name] ?? '')))] : [],
  )
  const asked = prompts
    .slice(0, SHOWN_PROMPTS)
    .map((each) => `${each.attemptIds.length} × ${quotedPrompt(each.prompt)}`)
  return [...asked, ...described].map((line) => `    ${line}`)
}

function pairLines(matrix: ShownMatrix): string[] {
  const pairs = matrix.pairs.filter(isMisrouted)
  const heads = labelled(
    pairs
      .slice(0, SHOWN_PAIRS)
      .map((pair) => [
        `  ${pair.expected} → ${loadedLabel(pair)} `,
        words(withAside(say('routing.share', { count: pair.count, of: pair.of }), toldLabel(pair, matrix))),
      ]),
    0,
  )
  return [
    say('routing.worst'),
    ...heads.flatMap((head, index) => [
      head,
      ...(index < OPENED_PAIRS && pairs[index] ? openedPair(pairs[index], matrix) : []),
    ]),
    ...(pairs.length > SHOWN_PAIRS ? [`  ${say('routing.more-pairs', { count: pairs.length - SHOWN_PAIRS })}`] : []),
  ]
}

/** A column goes by its row's number, since names are too wide. A small library is shown whole. */
function gridLines(matrix: ShownMatrix): string[] {
  const involved = entangled(matrix)
  const all = [...new Set([...involved, ...matrix.rows.map(({ name }) => name)])]
  const names = all.length <= SHOWN_SKILLS ? all : involved.slice(0, SHOWN_SKILLS)
  if (names.length === 0) return []
  const columns: (readonly [string, (row: TableRow) => number])[] = [
    ...names.map((_, index) => [String(index + 1), ({ cells }: TableRow) => cells[index]?.count ?? 0] as const),
    ...(names.length < involved.length
      ? [[say('routing.others'), ({ others }: TableRow) => countOf(others)] as const]
      : []),
    [say('routing.built-in'), ({ builtIn }) => countOf(builtIn)],
    [say('routing.none'), ({ none }) => countOf(none)],
    [say('routing.not-measured'), ({ unmeasuredIds }) => unmeasuredIds.length],
  ]
  const labels = names.map((name, index) => `${flushRight(String(index + 1), 4)} ${clipped(name, NAME_COLUMNS)}`)
  const width = columnWidth(labels, 0)
  const line = (label: string, textOf: (column: (typeof columns)[number]) => string): string =>
    padded(label, width) +
    columns.map((each) => flushRight(textOf(each), Math.max(4, stringWidth(each[0]) + 2))).join('')
  return [
    say('routing.matrix'),
    line('', ([title]) => title),
    ...tableOf(matrix, names).map((row, index) => line(labels[index] ?? '', ([, count]) => String(count(row) || '·'))),
    ...(names.length < involved.length
      ? [say('routing.more-skills', { count: names.length, of: involved.length })]
      : []),
    ...(all.length > Math.max(names.length, involved.length)
      ? [say('routing.clean', { count: all.length - involved.length })]
      : []),
  ]
}

export function printMatrix(matrix: ShownMatrix): void {
  const unmeasured = matrix.rows.flatMap(({ name, unmeasuredIds: { length: count }, reason }) =>
    count > 0 ? [say('routing.unmeasured-row', { name, count, why: reason ? reasonText(reason).message : '' })] : [],
  )
  const parts = [
    [targetLabel(matrix.target), matrixLabel(matrix)],
    matrix.pairs.some(isMisrouted) ? pairLines(matrix) : [],
    gridLines(matrix),
    unmeasured.slice(0, SHOWN_PAIRS),
    matrix.changed.length > 0 ? [problemLine(outOfDate(matrix))] : [],
  ]
  for (const lines of parts) if (lines.length > 0) print(`\n${lines.join('\n')}`)
}

/** On a terminal a bar that is redrawn, and in a log a line for each attempt. Both go to stderr. */
export function routingReporter(): (progress: Progress | null, sampling?: Sampling) => void {
  const told = new Map<string, number>()
  return (progress, sampling) => {
    drawBar(progress)
    if (process.stderr.isTTY || !sampling) return
    const { id, skillName: expected, samples } = sampling
    for (const sample of samples.slice(told.get(id))) {
      const loaded = isRouted(sample)
        ? loadedLabel({ loaded: firstLoadOf(sample, expected), isBuiltIn: false })
        : say('routing.not-measured')
      const soFar = progress ? progressLabel(progress) : say('cli.run.done')
      tell(say('routing.progress', { progress: soFar, expected, loaded, prompt: clipped(oneLine(sample.prompt), 51) }))
    }
    told.set(id, samples.length)
  }
}
