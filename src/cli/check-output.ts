import { join } from 'node:path'
import { isUnmet } from '../domain/model/requirement'
import { countBySeverity, isFixable, type Finding } from '../domain/model/skill'
import { sum } from '../domain/model/statistics'
import { oneLine } from '../domain/model/words'
import { omissionGroups } from '../messages/omissions'
import { admissionLabel, firstReasons } from '../messages/places'
import { sentences } from '../messages/phrase'
import { say, words } from '../messages/say'
import { testName } from '../messages/test-name'
import type { Entry } from './check-entry'
import { labelled, type Row } from './columns'
import { annotation } from './github/annotation'
import { loadingRows } from './loading-rows'
import { print } from './output'

/** The bar also stops GitHub from reading a line of a test's output as a command. */
const quote = (text: string): string => text.trimEnd().replace(/^/gm, '    | ')

function fixLines({ path, name, fixed = [], unfixed = [] }: Entry): string[] {
  const marked = (mark: string, lines: readonly string[]): string[] => lines.map((line) => `    ${mark} ${line}`)
  return [
    ...fixed.flatMap(({ file, line, rule, fix: { label, edits, before, after } }) => [
      `${oneLine(join(path, file))}:${line}: ${oneLine(say('cli.check.fixed', { label }))} [${rule}]`,
      ...(edits.length > 0 ? edits : [{ before: [before], after: [after] }]).flatMap((edit) => [
        ...marked('-', edit.before),
        ...marked('+', edit.after),
      ]),
    ]),
    ...unfixed.map(
      ({ message, remedy }) => `${oneLine(say('cli.check.not-fixed', { name, message }))}\n    ${words(remedy)}`,
    ),
  ]
}

export function findingLine(path: string, { file, line, severity, message, remedy, rule }: Finding): string {
  return `${oneLine(join(path, file))}:${line}: ${oneLine(say('cli.check.finding', { severity, message }))} [${rule}]\n    ${oneLine(words(remedy))}`
}

function linesOf(
  { path, name, findings, scripts, requirements = [], addresses = [] }: Entry,
  withNotes: boolean,
): string[] {
  return [
    ...findings.filter(({ severity }) => withNotes || severity !== 'note').map((finding) => findingLine(path, finding)),
    ...[...requirements, ...addresses]
      .filter(isUnmet)
      .map((each) =>
        oneLine(say('cli.check.needs', { name, needed: `${each.name} ${each.range}`, detail: each.detail })),
      ),
    ...(scripts?.results ?? []).flatMap(({ status, name: test, output }) => {
      if (status === 'passed' || status === 'skipped') return []
      const line = oneLine(say(`cli.check.test.${status}`, { name, test: testName(test) }))
      return status === 'failed' ? `${line}\n${quote(words(output))}` : line
    }),
    ...(scripts?.problems ?? []).map(
      ({ message, remedy }) =>
        `${oneLine(say('cli.check.test.not-measured', { name, test: message }))}\n    ${words(remedy)}`,
    ),
  ]
}

function leftOutLines({ name, leftOut }: Entry): string[] {
  return omissionGroups(leftOut).map(
    ({ title, why, firstFew: files }) =>
      `${oneLine(say('cli.check.left-out', { name, files }))}\n    ${say('cli.check.left-out-why', { title, why })}`,
  )
}

/** Names all that affects the exit code, so that a failed check never ends with just “0 errors”. */
function totalsOf(entries: readonly Entry[], withNotes: boolean): string {
  const { error, warning, note } = countBySeverity(entries.flatMap(({ findings }) => findings))
  const reports = entries.flatMap(({ scripts }) => scripts ?? [])
  const [failed, passed] = [sum(reports.map((each) => each.failed)), sum(reports.map((each) => each.passed))]
  const unmeasured = reports.filter(({ status }) => status === 'not-measured').length
  const silent = entries.flatMap(({ addresses = [] }) => addresses.filter(isUnmet)).length
  const fixed = entries.flatMap((entry) => entry.fixed ?? []).length
  const fixable = entries.flatMap(({ findings }) => findings.filter(isFixable)).length
  const parts = [
    entries[0]?.fixed && say('cli.check.total-fixed', { fixed }),
    say('cli.check.total-findings', { error, warning, note, isHidden: !withNotes && note > 0 }),
    fixable > 0 && !entries[0]?.fixed && say('cli.check.total-fixable', { fixable }),
    failed + passed > 0 && say('cli.check.total-tests', { failed, passed }),
    unmeasured > 0 && say('cli.check.total-unmeasured', { unmeasured }),
    reports.length > 0 && reports.every(({ status }) => status === 'no-tests') && say('cli.check.total-no-tests'),
    silent > 0 && say('cli.check.total-silent', { silent }),
  ]
  const totals = parts.filter(Boolean).reduce((first, second) => say('cli.semicolon', { first, second }))
  return say('cli.check.totals', { count: entries.length, totals })
}

/** What each agent and each publishing site makes of the skill. */
function receptionRows({ agents, places }: Entry): Row[] {
  return [
    ...loadingRows(agents),
    ...places.flatMap((each): Row[] => {
      if (each.declared) return [[each.name, admissionLabel(each)]]
      if (each.result !== 'refused') return []
      return [[each.name, say('cli.pair', { name: admissionLabel(each), text: oneLine(firstReasons(each)) })]]
    }),
  ]
}

/** `asked` is the skill that the command named, if it named no library. */
export function printSkills(entries: readonly Entry[], asked: Entry | undefined, withNotes: boolean): void {
  const lines = entries.flatMap(fixLines)
  for (const entry of entries) lines.push(...linesOf(entry, withNotes), ...(withNotes ? leftOutLines(entry) : []))
  if (asked) lines.push(...labelled(receptionRows(asked), 13))
  if (asked?.scripts) lines.push(say('cli.check.scripts', { label: asked.scripts.label }))
  print([...lines, totalsOf(entries, withNotes)].join('\n'))
}

/** GitHub's workflow commands. Notes are left out: it shows only the first few annotations of a step. */
export function annotate(entries: readonly Entry[], emit: (line: string) => void): void {
  const write = (level: 'error' | 'warning', path: string, line: number, title: string, text: string): void =>
    emit(annotation(level, text, { path, line, title }))
  for (const { path, findings, scripts } of entries) {
    for (const { severity, file, line, rule, message, remedy } of findings) {
      if (severity !== 'note') write(severity, join(path, file), line, rule, words(sentences(message, remedy)))
    }
    for (const { status, name, output } of scripts?.results ?? [])
      if (status === 'failed') write('error', join(path, 'SKILL.md'), 1, words(testName(name)), words(output))
    for (const { message, remedy } of scripts?.problems ?? [])
      write('warning', join(path, 'SKILL.md'), 1, say('cli.check.not-measured'), words(sentences(message, remedy)))
  }
}
