import { join } from 'node:path'
import { loadingLabel } from '../domain/model/loading'
import { isUnmet } from '../domain/model/requirement'
import { countBySeverity } from '../domain/model/skill'
import { oneLine } from '../domain/model/words'
import { pathFrom } from '../engine/paths'
import { counted } from '../messages/amounts'
import type { Entry } from './check-entry'
import { print } from './output'

/** The bar also keeps a line of a test's output from passing for a GitHub command. */
const quote = (text: string): string => text.trimEnd().replace(/^/gm, '    | ')

function linesOf(
  { path, name, findings, scripts, requirements = [], addresses = [] }: Entry,
  withNotes: boolean,
): string[] {
  return [
    ...findings
      .filter(({ severity }) => withNotes || severity !== 'note')
      .map(
        ({ file, line, severity, message, remedy, rule }) =>
          `${oneLine(join(path, file))}:${line}: ${severity}: ${oneLine(message)} [${rule}]\n    ${oneLine(remedy)}`,
      ),
    ...[...requirements, ...addresses]
      .filter(isUnmet)
      .map((each) => oneLine(`${name}: needs ${each.name} ${each.range}: ${each.detail}`)),
    ...(scripts?.results ?? []).flatMap((result) => {
      if (result.status === 'manual') return [oneLine(`${name}: to do by hand: ${result.name}`)]
      return result.status === 'failed'
        ? [`${oneLine(`${name}: failed: ${result.name}`)}\n${quote(result.output)}`]
        : []
    }),
    ...(scripts?.problems ?? []).map(
      ({ message, remedy }) => `${name}: not measured: ${oneLine(message)}\n    ${remedy}`,
    ),
  ]
}

export function printSkills(entries: readonly Entry[], withNotes: boolean): void {
  const lines = entries.flatMap((entry) => linesOf(entry, withNotes))
  const [only] = entries.length === 1 ? entries : []
  lines.push(...(only?.agents ?? []).map((loading) => `${loading.name.padEnd(12)} ${loadingLabel(loading)}`))
  if (only?.scripts) lines.push(`Scripts: ${only.scripts.label}`)
  const { error, warning, note } = countBySeverity(entries.flatMap(({ findings }) => findings))
  const hidden = withNotes || note === 0 ? '' : ' (--notes shows them)'
  print(
    [
      ...lines,
      `${counted(entries.length, 'skill')}: ${counted(error, 'error')}, ${counted(warning, 'warning')}, ${counted(note, 'note')}${hidden}`,
    ].join('\n'),
  )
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
      if (severity !== 'note') write(severity, join(path, file), line, rule, `${message} ${remedy}`)
    }
    for (const { status, name, output } of scripts?.results ?? [])
      if (status === 'failed') write('error', join(path, 'SKILL.md'), 1, name, output)
    for (const { message, remedy } of scripts?.problems ?? [])
      write('warning', join(path, 'SKILL.md'), 1, 'Not measured', `${message} ${remedy}`)
  }
}
