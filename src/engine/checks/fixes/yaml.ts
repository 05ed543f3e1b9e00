import { isMap, parseDocument } from 'yaml'
import type { LineEdit } from '../../../domain/model/skill'
import { phrase } from '../../../messages/phrase'
import { parseSkillText } from '../../skills/front-matter'
import type { SkillSource } from '../../skills/source'
import { TEXT_FIELDS } from '../fields'
import { editing, spliced, type Mend } from './edits'
import { entriesOf } from './fields'
import { quotedField } from './quoting'

function isSound(lines: readonly string[]): boolean {
  const text = lines.join('\n')
  const { errors, contents } = parseDocument(text, { prettyErrors: false })
  // `*.py` parses, as an alias.
  return errors.length === 0 && isMap(contents) && !/^ *[\w-]+: +\*\S*$/.test(text)
}

/** What a word processor, a Chinese keyboard or a tab key leaves where YAML wants a space or a colon. */
function plainlySpaced(line: string, index: number): string {
  const indented = line.replace(/^\s+(?=\S)/, (space) => space.replace(/[\t\u3000]/g, '  ').replaceAll('\u00a0', ' '))
  return index > 0 ? indented : indented.replace(/^([\w-]+)(?: *：\s*|:[\u00a0\u3000]+|:(?=[^\s/]))/, '$1: ')
}

/** In a list on one line, `[Observable, @Published]`, the items that start as no plain text may. */
function quotedItems(line: string): string {
  const [, key = ''] = /^ *([\w-]+): +\[[^[\]{}"']*\]\s*$/.exec(line) ?? []
  if (!key || TEXT_FIELDS.includes(key)) return line
  return line.replace(/(?<=[[,] *)([@`%]|\*(?=[.*]))([^,\]]*[^,\]\s])?/g, (item) => JSON.stringify(item))
}

/** Undefined when no repair is certain. */
function mended(lines: readonly string[]): { lines: string[]; isQuoted: boolean } | undefined {
  const spaced = lines.map(plainlySpaced)
  if (isSound(spaced)) return { lines: spaced, isQuoted: false }
  const [first = '', ...rest] = spaced
  const bareKey = /^([\w-]+):\s*$/.exec(first)?.[1]
  const inner = (line: string): string[] => (isSound([line]) ? [line] : (quotedField([line]) ?? [quotedItems(line)]))
  let quoted = quotedField(spaced) ?? [quotedItems(first), ...rest]
  if (bareKey) quoted = TEXT_FIELDS.includes(bareKey) ? [`${bareKey}: >-`, ...rest] : [first, ...rest.flatMap(inner)]
  return isSound(quoted) ? { lines: quoted, isQuoted: true } : undefined
}

function mendOpening({ lines }: SkillSource): Mend | undefined {
  const opening = lines.findIndex((line) => line.trim())
  if (!/^\s*---\s*(ya?ml)?\s*$/.test(lines[opening] ?? '') || !/^[\w-]+[:：]/.test(lines[opening + 1] ?? '')) return
  return editing(phrase('fix.start-with-hyphens'), [{ line: 1, before: lines.slice(0, opening + 1), after: ['---'] }])
}

/** One fix for all that is wrong in the front matter, offered only if the result parses. */
export function mendFrontMatter(skill: SkillSource): Mend | undefined {
  if (skill.text.bodyOffset === 0) return mendOpening(skill)
  const edits: LineEdit[] = []
  const entries = entriesOf(skill)
  let isAllQuoting = true
  for (const [index, { line, lines }] of entries.entries()) {
    const isRepeat = entries.slice(0, index).some((other) => other.lines.join('\n') === lines.join('\n'))
    const alias = /: +\*([\w-]+)\s*$/.exec(lines[0] ?? '')?.[1]
    if (!isRepeat && (isSound(lines) || (alias && skill.content.includes(`&${alias}`)))) continue
    const mend = isRepeat ? { lines: [], isQuoted: false } : mended(lines)
    if (!mend) return undefined
    isAllQuoting &&= mend.isQuoted
    edits.push({ line, before: lines, after: mend.lines })
  }
  if (parseSkillText(spliced(skill.content, edits)).fault) return undefined
  return isAllQuoting ? editing(phrase('fix.quote-value'), edits, 'quote') : editing(phrase('fix.correct-yaml'), edits)
}
