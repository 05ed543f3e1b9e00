import { memo } from '../../../domain/model/memo'
import { phrase, sentences } from '../../../messages/phrase'
import type { Placeholder } from '../../agents/profile'
import { PROFILES } from '../../agents/profiles'
import { blockAt, type Block } from '../../skills/markdown'
import { targetAgents } from '../agents'
import { rewriting } from '../fixes/edits'
import type { Report, Rule, Subject } from '../rule'

/** What follows an amount, and no argument. */
const UNIT =
  /^(\/((mo(nth)?|y(ea)?r|day|w(ee)?k|h(ou)?r|min(ute)?|user|seat|[KM]?Tok(en)?s?|[GT]B)\b(?!\.\w)|\$\d(?=[\d.])|\d|\p{sc=Han})|\+\W|\s?[-–~]\s?(\d|\$\d[\d.,]?\d)|\s(per|million|billion|trillion|USD|an? (month|year|day|week|hour))\b|\s?[元美万亿])/u
/** `$1-$5` is a range of prices, but `$0/$1` may be an owner and a repository. */
const PAIR = /^\s?[-–~/]\s?\$\d/
const MONEY =
  /\b(costs?|price[ds]?|pricing|pay|spen[dt]|fees?|budget|charge[ds]?|revenue|free|worth)\b|[费价]|成本|\$\d[\d.,]*\d/i
/** Code that has a `$1` of its own, as it stands before one: awk, a replacement, a query or a shell function. */
const OWN_SYNTAX =
  /\b(g?awk|perl|sed)\b[^']*'[^']*$|\.replace(All)?\(|\brewrite \S|\b(SELECT|INSERT|UPDATE|WHERE|VALUES)\b[^'"]*$|\blocal \w+=|\w\(\) *\{/
/** A dollar sign that closes a formula, as in `$2^n$`. */
const CLOSES_FORMULA = /[^\s\\]\$(?!\d)/
const SHOWS_FILE = /^(markdown|md|ya?ml)\b/
const ABOUT_ARGUMENTS = /\barg(ument)?s?\b|参数/i
const MOST_ON_A_LINE = 50

const takesArguments = memo(
  ({ text }: Subject) =>
    text.fields.has('argument-hint') || text.fields.has('arguments') || text.body.includes('$ARGUMENTS'),
)

const hasFirst = memo(({ lines }: Subject) => lines.some((line) => /\$[01](?![\w.,])/.test(line) && !MONEY.test(line)))

const isInSpan = (line: string, index: number): boolean => line.slice(0, index).split('`').length % 2 === 0

/** Whether it is surely a sum of money. `$3` is no argument in a skill that never uses `$0` or `$1`. */
function isAmount({ written, index }: Placeholder, line: string, skill: Subject): boolean {
  const digit = Number(written.slice(1))
  const isAlone = digit > 1 && !takesArguments(skill) && !hasFirst(skill)
  const after = line.slice(index + written.length)
  if (UNIT.test(after) || (PAIR.test(after) && MONEY.test(line) && !takesArguments(skill))) return true
  return isAlone && !ABOUT_ARGUMENTS.test(line) && !isInSpan(line, index)
}

function isLiteral(found: Placeholder, line: string, block: Block, skill: Subject): boolean {
  const { written, index } = found
  const isSample = SHOWS_FILE.test(block.language) && /^(description|argument-hint):/m.test(block.content)
  if (written === '$ARGUMENTS') return isSample
  if (isSample || OWN_SYNTAX.test(line.slice(Math.max(0, index - 200), index)) || isAmount(found, line, skill))
    return true
  if (ABOUT_ARGUMENTS.test(line)) return false
  // A bare fence is also how authors frame their input.
  const isFrame = /^(te?xt)?$/.test(block.language) && !line.includes('=')
  if (block.kind === 'code' && !isFrame) return !takesArguments(skill) || /^#!|\w\(\) *\{/m.test(block.content)
  // "Fix issue `$0`" needs no declaration.
  if (isInSpan(line, index)) return !takesArguments(skill) && /\b(awk|sed)\b/.test(line)
  return takesArguments(skill) ? MONEY.test(line) && written > '$1' : MONEY.test(line) || line.startsWith('|')
}

/** Such as `$20`, `$1.80`, `US$2` or `\$2`, which nobody writes for an argument. */
function isPlainlyText({ written, index }: Placeholder, line: string): boolean {
  return (
    /[A-Za-z\\]/.test(line.charAt(index - 1)) || /^\$\d([.,]?\d)/.test(line.slice(index, index + written.length + 2))
  )
}

/** Any price would have this finding, so it is only for a target. */
function unescapable(skill: Subject, code: string, line: number): Report[] {
  return PROFILES.filter(({ id }) => targetAgents(skill).includes(id)).flatMap((profile): Report[] => {
    const block = blockAt(skill.text, line)
    const found = profile.unescapableIn?.(code).slice(0, MOST_ON_A_LINE)
    const literal = found?.find((each) => isPlainlyText(each, code) || isLiteral(each, code, block, skill))
    if (!literal) return []
    const isCode = block.kind === 'code' || isInSpan(code, literal.index) || literal.written === '$ARGUMENTS'
    const message = phrase('finding.argument-text.always', { agent: profile.name, written: literal.written })
    const remedy = isCode ? phrase('finding.argument-text.move') : phrase('finding.argument-text.currency')
    return [{ severity: 'warning', line, message, remedy }]
  })
}

function escapable(skill: Subject, code: string, line: number): Report[] {
  return PROFILES.flatMap(({ name, template }): Report[] => {
    const found = template?.placeholdersIn(code).slice(0, MOST_ON_A_LINE) ?? []
    if (found.length === 0) return []
    const block = blockAt(skill.text, line)
    const literal = found.filter((each) => isLiteral(each, code, block, skill))
    if (!literal[0]) return []
    const { written } = literal[0]
    const hasCode = block.kind === 'code' || literal.some(({ index }) => isInSpan(code, index))
    const escaped = (): string =>
      literal.reduceRight((rest, { index }) => `${rest.slice(0, index)}\\${rest.slice(index)}`, code)
    const advice = phrase('finding.argument-text.escape', { escaped: `\\${written}` })
    // Only in prose does the backslash mean the same to every reader, and after another it escapes nothing.
    const isProse = !hasCode && !CLOSES_FORMULA.test(code)
    const isSure = isProse && literal.every((each) => isAmount(each, code, skill) && code[each.index - 1] !== '\\')
    return [
      {
        severity: 'warning',
        line,
        message: phrase(written === '$ARGUMENTS' ? 'finding.argument-text.all' : 'finding.argument-text.word', {
          agent: name,
          written,
        }),
        remedy: sentences(advice, hasCode && phrase('finding.argument-text.in-code', { braced: '${1}' })),
        fix: isSure ? rewriting(phrase('fix.escape-dollar'), skill.lines, [line], escaped) : undefined,
      },
    ]
  })
}

/** A dollar sign and a digit that the author meant as text, and that an agent takes for an argument. */
export const argumentText: Rule = {
  id: 'argument-text',
  check(skill) {
    const { text, lines } = skill
    if (!/\$(\d|ARGUMENTS)/.test(text.body)) return []
    return lines.flatMap((code, at) => {
      if (at < text.bodyOffset || !code.includes('$')) return []
      // Its remedy suits every agent, and a backslash would not.
      const reports = unescapable(skill, code, at + 1)
      return reports.length > 0 ? reports : escapable(skill, code, at + 1)
    })
  },
}
