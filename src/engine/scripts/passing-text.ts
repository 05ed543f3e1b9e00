// What a script prints that belongs to one run, and would fail a case on the next: its folder, the date and the time.
// Not translated: patterns that are matched in that output.
import { basename } from 'node:path'
import { escaped } from '../../domain/judge/expectations/text'

const DAY_MS = 24 * 60 * 60 * 1000
const ZONES = [undefined, 'UTC']

/** The ways in which a day and a minute are written without their year. */
function momentPatterns(now: Date, timeZone: string | undefined): string[] {
  const part = (options: Intl.DateTimeFormatOptions, locale = 'en', at = now): string =>
    at.toLocaleString(locale, { ...options, timeZone })
  const [month, day] = [`0?${part({ month: 'numeric' })}`, `0?${part({ day: 'numeric' })}`]
  const named = `${part({ month: 'short' })}[a-z]*\\.?`
  const minutes = [now, new Date(+now - 60_000)].flatMap((at) =>
    (['h23', 'h12'] as const).map((hourCycle) => {
      const [time = ''] = /\d+:\d+/.exec(part({ hour: 'numeric', minute: '2-digit', hourCycle }, 'en', at)) ?? []
      return `0?${time.replace(/^0/, '')}( ?[AP]M)?`
    }),
  )
  return [
    ...[
      `${month}[-/月]${day}日?`,
      `${day}[-/]${month}`,
      `${named} +${day}(st|nd|rd|th)?`,
      `${day}(st|nd|rd|th)? ${named}`,
    ],
    `\\b(${part({ weekday: 'long' })}|${part({ weekday: 'short' })})\\b`,
    `(星期|周|週)${part({ weekday: 'narrow' }, 'zh')}`,
    ...minutes,
  ]
}

/** Matches each such part of a text. */
export function passingPattern(scratch: string, now = new Date()): RegExp {
  const years = [...new Set([-DAY_MS, DAY_MS].map((shift) => new Date(+now + shift).getFullYear()))].join('|')
  const moments = [
    `(\\d{1,2}[-/.]?){0,2}(${years})([-/._年月]?\\d{1,2})*日?([T_ -]?\\d\\d([:._-]?\\d+)*Z?)?`,
    // Seconds or milliseconds since 1970.
    `${String(+now).slice(0, 4)}\\d{6,}(\\.\\d+)?`,
    '\\d\\d?:\\d\\d:\\d\\d([.,]\\d+)?',
    '\\d+(\\.\\d+)? ?(ms|s|secs?|seconds|毫秒|秒)(?![a-z])',
    ...ZONES.flatMap((zone) => momentPatterns(now, zone)),
  ]
  const folder = `(file://)?(${escaped(scratch)}|[^\\s"'(]{0,300}${escaped(basename(scratch))})([/\\\\]+(workspace|copy|home))?[/\\\\]*`
  return new RegExp(`${folder}|(?<!\\d)(${moments.join('|')})(?!\\d)`, 'g')
}
