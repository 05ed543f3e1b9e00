import { join } from 'node:path'
import { isUnmet } from '../domain/model/requirement'
import { countBySeverity, isFixable } from '../domain/model/skill'
import { sum } from '../domain/model/statistics'
import { oneLine } from '../domain/model/words'
import { pathFrom } from '../engine/paths'
import { counted } from '../messages/amounts'
import { loadingLabel } from '../messages/loading'
import { omissionGroups } from '../messages/omissions'
import { admissionLabel, firstReasons } from '../messages/places'
import { words } from '../messages/say'
import type { Entry } from './check-entry'
import { print } from './output'

/** The bar also keeps a line of a test's output from passing for a GitHub command. */
const quote = (text: string): string => text.trimEnd().replace(/^/gm, '    | ')

function fixLines({ path, name, fixed = [], unfixed = [] }: Entry): string[] {
  const marked = (mark: string, lines: readonly string[]): string[] => lines.map((line) => `    ${mark} ${line}`)
  return [
    ...fixed.flatMap(({ file, line, rule, fix: { label, edits, before, after } }) => [
      `${oneLine(join(path, file))}:${line}: fixed: ${oneLine(words(label))} [${rule}]`,
      ...(edits.length > 0 ? edits : [{ before: [before], after: [after] }]).flatMap((edit) => [
        ...marked('-', edit.before),
        ...marked('+', edit.after),
      ]),
    ]),
    ...unfixed.map(
      ({ message, remedy }) => `${oneLine(`${name}: not fixed: ${words(message)}`)}\n    ${words(remedy)}`,
    ),
  ]
}

function linesOf(
  { path, name, findings, scripts, requirements = [], addresses = [] }: Entry,
  withNotes: boolean,
): string[] {
  return [
    ...findings
      .filter(({ severity }) => withNotes || severity !== 'note')
      .map(
        ({ file, line, severity, message, remedy, rule }) =>
          `${oneLine(join(path, file))}:${line}: ${severity}: ${oneLine(words(message))} [${rule}]\n    ${oneLine(words(remedy))}`,
      ),
    ...[...requirements, ...addresses]
      .filter(isUnmet)
      .map((each) => oneLine(`${name}: needs ${each.name} ${each.range}: ${words(each.detail)}`)),
    ...(scripts?.results ?? []).flatMap((result) => {
      if (result.status === 'not-measured') return [oneLine(`${name}: not measured: ${result.name}`)]
      if (result.status === 'manual') return [oneLine(`${name}: to do by hand: ${result.name}`)]
      return result.status === 'failed'
        ? [`${oneLine(`${name}: failed: ${result.name}`)}\n${quote(words(result.output))}`]
        : []
    }),
    ...(scripts?.problems ?? []).map(
      ({ message, remedy }) => `${name}: not measured: ${oneLine(words(message))}\n    ${words(remedy)}`,
    ),
  ]
}

function leftOutLines({ name, leftOut }: Entry): string[] {
  return omissionGroups(leftOut).map(
    ({ title, why, firstFew }) => `${oneLine(`${name}: left out: ${firstFew}`)}\n    ${title}. ${why}`,
  )
}

/** All that bears on the exit code, so that a run which fails never ends on “0 errors” alone. */
function totalsOf(entries: readonly Entry[], withNotes: boolean): string {
  const { error, warning, note } = countBySeverity(entries.flatMap(({ findings }) => findings))
  const hidden = withNotes || note === 0 ? '' : ' (--notes shows them)'
  const reports = entries.flatMap(({ scripts }) => scripts ?? [])
  const [failed, passed] = [sum(reports.map((each) => each.failed)), sum(reports.map((each) => each.passed))]
  const unmeasured = reports.filter(({ status }) => status === 'not-measured').length
  const silent = entries.flatMap(({ addresses = [] }) => addresses.filter(isUnmet)).length
  const fixed = entries.flatMap((entry) => entry.fixed ?? []).length
  const fixable = entries.flatMap(({ findings }) => findings.filter(isFixable)).length
  const parts = [
    entries[0]?.fixed && `${fixed.toLocaleString('en')} fixed`,
    `${counted(error, 'error')}, ${counted(warning, 'warning')}, ${counted(note, 'note')}${hidden}`,
    fixable > 0 && !entries[0]?.fixed && `--fix mends ${fixable.toLocaleString('en')}`,
    failed + passed > 0 && `${counted(failed, 'test')} failed, ${passed.toLocaleString('en')} passed`,
    unmeasured > 0 && `the tests of ${counted(unmeasured, 'skill')} not measured`,
    reports.length > 0 && reports.every(({ status }) => status === 'no-tests') && 'no tests',
    silent > 0 && `no answer from ${silent === 1 ? '1 address' : `${silent} addresses`}`,
  ]
  return `${counted(entries.length, 'skill')}: ${parts.filter(Boolean).join('; ')}`
}

/** `asked` is the skill that the command named, if it named no library. */
export function printSkills(entries: readonly Entry[], asked: Entry | undefined, withNotes: boolean): void {
  const lines = entries.flatMap(fixLines)
  for (const entry of entries) lines.push(...linesOf(entry, withNotes), ...(withNotes ? leftOutLines(entry) : []))
  lines.push(...(asked?.agents ?? []).map((loading) => `${loading.name.padEnd(12)} ${loadingLabel(loading)}`))
  for (const each of asked?.places ?? []) {
    const why = each.result === 'refused' && !each.declared ? `: ${oneLine(firstReasons(each))}` : ''
    if (each.declared || why) lines.push(`${each.name.padEnd(12)} ${admissionLabel(each)}${why}`)
  }
  if (asked?.scripts) lines.push(`Scripts: ${asked.scripts.label}`)
  print([...lines, totalsOf(entries, withNotes)].join('\n'))
}

const escaped = (text: string, special: RegExp): string =>
  text.replace(special, (character) => encodeURIComponent(character))

/** GitHub's workflow commands. Notes are left out: it shows only the first few annotations of a step. */
export function annotate(entries: readonly Entry[], say: (line: string) => void): void {
  const write = (level: string, path: string, line: number, title: string, text: string): void => {
    const file = pathFrom(process.env.GITHUB_WORKSPACE ?? '.', path)
    const properties = Object.entries({ file, line, title }).map(
      ([key, value]) => `${key}=${escaped(String(value), /[%\r\n:,]/g)}`,
    )
    say(`::${level} ${properties.join()}::${escaped(text, /[%\r\n]/g)}`)
  }
  for (const { path, findings, scripts } of entries) {
    for (const { severity, file, line, rule, message, remedy } of findings) {
      if (severity !== 'note') write(severity, join(path, file), line, rule, `${words(message)} ${words(remedy)}`)
    }
    for (const { status, name, output } of scripts?.results ?? [])
      if (status === 'failed') write('error', join(path, 'SKILL.md'), 1, name, words(output))
    for (const { message, remedy } of scripts?.problems ?? [])
      write('warning', join(path, 'SKILL.md'), 1, 'Not measured', `${words(message)} ${words(remedy)}`)
  }
}
