// Not translated: a CI server knows a test by its name, which must be the same in every language.
import { verdictOfGate } from '../../../domain/gate/gate'
import { conversationOf } from '../../../domain/judge/conversation'
import { distinctColumns, nameAmong, type Column } from '../../../domain/model/column'
import { groupBy } from '../../../domain/model/group'
import { sum } from '../../../domain/model/statistics'
import { clip, oneLine } from '../../../domain/model/words'
import { blockerText } from '../../../messages/blocker'
import { targetLabel } from '../../../messages/cell'
import { manualResultLabel } from '../../../messages/manual'
import { words } from '../../../messages/say'
import { linesOf, type CaseLine, type Made } from '../lines'
import { markup, Markup } from '../markup'
import { rememberedIn } from '../run-text'
import type { Source } from '../source'
import { minuteOf } from '../wording'

export const depth = 'run'

const LONGEST_REPLY = 4000
/** What was not measured is an error, since a CI page shows a skipped test as green. */
const ELEMENTS = { pass: null, fail: 'failure', 'not-measured': 'error', skipped: 'error' } as const

interface Test extends Pick<CaseLine, 'verdict' | 'why'> {
  readonly suite: string
  readonly className: string
  readonly name: string
  readonly made: readonly Made[]
}

const elementOf = ({ verdict }: Test): string | null => (verdict ? ELEMENTS[verdict] : 'skipped')

/** All that the totals need of a test. */
interface Counted {
  readonly element: string | null
  readonly ms: number
}

const counted = (test: Test): Counted => ({
  element: elementOf(test),
  ms: sum(test.made.map(({ sample }) => sample.turn?.ms ?? 0)),
})

function totals(tests: readonly Counted[]): Markup {
  const count = (element: string): number => tests.filter((test) => test.element === element).length
  return markup`tests="${tests.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}" time="${sum(tests.map(({ ms }) => ms)) / 1000}"`
}

function testCase(test: Test): Markup {
  const element = elementOf(test)
  const replies = test.made
    .map(({ attempt }) => clip(conversationOf(attempt.case, attempt.evidence).reply, LONGEST_REPLY))
    .filter(Boolean)
  return markup`    <testcase classname="${test.className}" name="${clip(oneLine(test.name), 200)}" time="${counted(test).ms / 1000}">${
    element && markup`<${element} message="${oneLine(test.why)}"/>`
  }${replies.length > 0 && markup`<system-out>${replies.join('\n\n')}</system-out>`}</testcase>\n`
}

/** One more test, where the cases alone would look better than the release check does. */
function gateTests({ isRelease, release, skillName }: Source, tests: readonly Test[]): Test[] {
  if (!isRelease || !release) return []
  const verdict = verdictOfGate(release.gate)
  if (verdict === 'pass' || tests.some((test) => test.verdict === verdict)) return []
  const why = release.gate.blockers.map((blocker) => words(blockerText(blocker).message)).join(' ')
  return [{ suite: skillName, className: skillName, name: 'The release check', made: [], verdict, why }]
}

/** A manual test with no result on this version asks for nothing. */
function manualTests({ isRelease, release, skillName }: Source): Test[] {
  return ((isRelease && release?.manual) || []).flatMap(({ name, state, results }) => {
    if (state !== 'pass' && state !== 'fail') return []
    const why = results.map((each) => manualResultLabel(each, minuteOf)).join(' ')
    const isWaived = release?.gate.waived.some(({ cause }) => cause.code === 'manual-failed' && cause.name === name)
    return { suite: skillName, className: `${skillName}.manual`, name, made: [], verdict: isWaived ? null : state, why }
  })
}

function properties({ runs }: Source): Markup | false {
  const all = runs.flatMap(rememberedIn).map((text) => markup`<property name="permission" value="${text}"/>`)
  return all.length > 0 && markup`    <properties>${all}</properties>\n`
}

/** One skill's. */
export interface Suites {
  readonly tests: readonly Counted[]
  readonly text: readonly Markup[]
}

/** A server would merge two models' tests if their classes were the same, and it splits a class at its dots. */
function classOf(column: Column, among: readonly Column[]): string {
  const { agent, model } = nameAmong(among, column)
  return model ? `${agent}-${model.replaceAll('.', '_')}` : agent
}

export function suitesOf(source: Source): Suites {
  const { skillName, runs } = source
  const lines = linesOf(source)
  const columns = distinctColumns(lines.flatMap(({ target }) => target ?? []))
  const cases = lines.map(({ case: each, target, verdict, why, attempts }): Test => ({
    ...{ name: each.prompt, verdict, why },
    suite: target ? `${skillName} on ${targetLabel(target)}` : skillName,
    className: target ? `${skillName}.${classOf(target, columns)}` : skillName,
    made: attempts.filter(
      ({ attempt, isStale }) => !isStale && ['test', 'candidate', 'routing'].includes(attempt.purpose),
    ),
  }))
  const done = [...cases, ...manualTests(source)]
  const tests = [...done, ...gateTests(source, done)]
  const time = runs[0] && markup` timestamp="${runs[0].startedAt.slice(0, 19)}"`
  const suites = [...groupBy(tests, ({ suite }) => suite)].map(
    ([name, own]) =>
      markup`  <testsuite name="${name}"${time} ${totals(own.map(counted))}>\n${properties(source)}${own.map(testCase)}  </testsuite>\n`,
  )
  return { tests: tests.map(counted), text: suites }
}

/** For a skill whose record could not be made. */
export function unreadSuite(name: string, why: string): Suites {
  const test: Test = { suite: name, className: name, name: 'The record', made: [], verdict: 'not-measured', why }
  const tests = [counted(test)]
  return { tests, text: [markup`  <testsuite name="${name}" ${totals(tests)}>\n${testCase(test)}  </testsuite>\n`] }
}

export function documentOf(name: string, all: readonly Suites[], mark = ''): string {
  const [tests, suites] = [all.flatMap((each) => each.tests), all.map(({ text }) => text)]
  return markup`<?xml version="1.0" encoding="UTF-8"?>${new Markup(mark)}\n<testsuites name="${name}" ${totals(tests)}>\n${suites}</testsuites>\n`
    .text
}

export function render(source: Source): string {
  return documentOf(source.skillName, [suitesOf(source)])
}
