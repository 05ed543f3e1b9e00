import { PROFILES } from '../../agents/profiles'
import { blockAt, type Block } from '../../skills/markdown'
import { rewriting } from '../fixes/edits'
import type { Report, Rule, Subject } from '../rule'

const MONEY_AFTER =
  /^(\/\w|\+|\s?[-–~]\s?\$?\d|,\d|\s(per|each|an?|million|billion|trillion|USD|[KMB])\b|\s?[元美万亿])/
const MONEY =
  /\b(costs?|price[ds]?|pricing|pay|spen[dt]|fees?|budget|charge[ds]?|revenue|free|worth)\b|[费价]|成本|\$\d[\d.,]*\d/i
/** Code that has a `$1` of its own: awk, a replacement, a query's parameter or a shell function. */
const OWN_SYNTAX =
  /\b(g?awk|perl|sed|replace(All)?|rewrite|SELECT|INSERT|UPDATE|WHERE|VALUES)\b|\blocal \w+=|\w\(\) *\{/
const SHOWS_FILE = /^(markdown|md|ya?ml)\b/

function takesArguments({ text }: Subject): boolean {
  return text.fields.has('argument-hint') || text.fields.has('arguments') || text.body.includes('$ARGUMENTS')
}

const isInSpan = (line: string, index: number): boolean => line.slice(0, index).split('`').length % 2 === 0

function isLiteral(written: string, index: number, line: string, block: Block, skill: Subject): boolean {
  const isCode = block.kind === 'code' || isInSpan(line, index)
  const isSample = SHOWS_FILE.test(block.language) && /^(description|argument-hint):/m.test(block.content)
  if (written === '$ARGUMENTS') return isSample
  if (isSample || OWN_SYNTAX.test(line) || MONEY_AFTER.test(line.slice(index + written.length))) return true
  if (/\barg(ument)?s?\b|参数/i.test(line)) return false
  if (!isCode) return MONEY.test(line) || (!takesArguments(skill) && block.content.startsWith('|'))
  // "Fix issue `$0`" needs no declaration, but a script in a skill that declares none has its own parameters.
  return block.kind === 'code' && (!takesArguments(skill) || /^#!|\w\(\) *\{/m.test(block.content))
}

/** A dollar sign and a digit that the author meant as text, and that an agent takes for an argument. */
export const argumentText: Rule = {
  id: 'argument-text',
  check(skill) {
    const { text, lines } = skill
    if (!/\$(\d|ARGUMENTS)/.test(text.body)) return []
    return PROFILES.flatMap(({ name, template }) =>
      lines.flatMap((code, at): Report[] => {
        const found = template && at >= text.bodyOffset && code.includes('$') ? template.placeholdersIn(code) : []
        if (found.length === 0) return []
        const line = at + 1
        const block = blockAt(text, line)
        const literal = found.filter(({ written, index }) => isLiteral(written, index, code, block, skill))
        if (!literal[0]) return []
        const { written } = literal[0]
        const hasCode = block.kind === 'code' || literal.some(({ index }) => isInSpan(code, index))
        const escaped = (): string =>
          literal.reduceRight((rest, { index }) => `${rest.slice(0, index)}\\${rest.slice(index)}`, code)
        const inCode = ' Other agents keep the backslash, so in code prefer `${1}`, awk’s `$(1)`, or a script file.'
        // Only in prose does the backslash mean the same to every reader.
        const isSure = !hasCode && (!takesArguments(skill) || MONEY_AFTER.test(code.slice(literal[0].index + 2)))
        return [
          {
            severity: 'warning',
            line,
            message: `When the skill is given arguments, ${name} puts ${written === '$ARGUMENTS' ? 'them' : 'a word of them'} in place of \`${written}\`.`,
            remedy: `Put a backslash before the dollar sign: \`\\${written}\`.${hasCode ? inCode : ''}`,
            fix: isSure ? rewriting('Escape the dollar sign', lines, [line], escaped) : undefined,
          },
        ]
      }),
    )
  },
}
