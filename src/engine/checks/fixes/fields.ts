import type { Wording } from '../../../domain/model/phrase'
import { phrase } from '../../../messages/phrase'
import type { SkillSource } from '../../skills/source'
import { editing, rewriting, type Mend } from './edits'
import { quotedField } from './quoting'

/** A top-level field as it is written, without the blank lines and comments that follow it. */
interface Entry {
  readonly line: number
  readonly lines: readonly string[]
}

const STARTS_ENTRY = /^(?!- |-$)[^\s#\]}]/
const NUMBER = /^( *[\w.-]+: +)([-+]?\.?\d[\w.+-]*)(?=\s+#|\s*$)/

export function entriesOf({ lines, text }: SkillSource): Entry[] {
  const head = lines.slice(
    0,
    lines.findIndex((line, index) => index > 0 && /^---\s*$/.test(line)),
  )
  const starts =
    text.bodyOffset > 0 ? head.flatMap((line, index) => (index > 0 && STARTS_ENTRY.test(line) ? index : [])) : []
  return starts.map((start, index) => {
    const own = head.slice(start, starts[index + 1])
    return { line: start + 1, lines: own.slice(0, own.findLastIndex((line) => /^(?!#)\s*\S/.test(line)) + 1) }
  })
}

function entryOf(skill: SkillSource, key: string): Entry | undefined {
  const line = skill.text.fields.get(key)?.line
  return entriesOf(skill).find((entry) => entry.line === line && entry.lines[0]?.startsWith(`${key}:`))
}

function replacing(
  skill: SkillSource,
  key: string,
  label: Wording,
  after: (lines: readonly string[]) => string[] | null,
  kind?: 'quote',
): Mend | undefined {
  const entry = entryOf(skill, key)
  const lines = entry && after(entry.lines)
  return lines ? editing(label, [{ line: entry.line, before: entry.lines, after: lines }], kind) : undefined
}

export function quoteField(skill: SkillSource, key: string): Mend | undefined {
  return replacing(skill, key, phrase('fix.quote-value'), quotedField, 'quote')
}

/** Gives a field a new value on one line, or adds it as the first. A comment after it stays. */
export function setField(skill: SkillSource, key: string, written: string, label: Wording): Mend | undefined {
  if (!skill.text.fields.has(key)) {
    const isBlock = /^([\w-]+:|#|---|$)/.test(skill.lines[1] ?? '')
    return isBlock ? editing(label, [{ line: 2, before: [], after: [`${key}: ${written}`] }]) : undefined
  }
  return replacing(skill, key, label, ([first = '', ...rest]) => {
    if (rest.some((line) => /(^|\s)#/.test(line)) || /^[^:]*: +&/.test(first)) return null
    const comment = /^[^:]*:(?: +(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^"'#].*?))??(\s+#.*)$/.exec(first)?.[1] ?? ''
    return [`${key}: ${written}${comment}`]
  })
}

/** Every parser reads the same text as before, and none sees three hyphens in a row. */
export function escapeDashes(skill: SkillSource, line: number): Mend | undefined {
  const [key = '', { value = null } = {}] = [...skill.text.fields].findLast(([, field]) => field.line <= line) ?? []
  if (typeof value !== 'string' || !value.includes('---')) return undefined
  return setField(skill, key, JSON.stringify(value).replace(/--(?=-)/g, '-\\x2d'), phrase('fix.escape-hyphens'))
}

export function renameField(skill: SkillSource, key: string, to: string): Mend | undefined {
  return replacing(skill, key, phrase('fix.rename-field', { to }), ([first = '', ...rest]) => [
    to + first.slice(key.length),
    ...rest,
  ])
}

/** Only numbers: some installers read `internal: true` and the like as they are. */
export function quoteNumbers(skill: SkillSource): Mend | undefined {
  const { line = 0, lines = [] } = entryOf(skill, 'metadata') ?? {}
  const values = skill.text.fields.get('metadata')?.value as Record<string, unknown>
  const indent = indentOf(lines)
  const numbers = lines.flatMap((each, index) => {
    const key = each.startsWith(indent) ? (/^[\w.-]+/.exec(each.slice(indent.length))?.[0] ?? '') : ''
    return index > 0 && typeof values[key] === 'number' ? line + index : []
  })
  return rewriting(phrase('fix.quote-number'), skill.lines, numbers, (each) => each.replace(NUMBER, '$1"$2"'))
}

function indentOf(lines: readonly string[]): string {
  return lines.map((line) => /^ +(?=[^\s#])/.exec(line)?.[0]).find(Boolean) ?? '  '
}

export function moveUnderMetadata(skill: SkillSource, key: string): Mend | undefined {
  const entry = entryOf(skill, key)
  const field = skill.text.fields.get(key)
  // An alias has to follow its anchor.
  if (!entry || !field || entry.lines.some((line) => /[:-] +[&*]/.test(line))) return undefined
  const label = phrase('fix.move-under-metadata')
  const removal = { line: entry.line, before: entry.lines, after: [] }
  const indented = (indent: string): string[] =>
    entry.lines.map((line, index) => line && indent + (index === 0 ? line.replace(NUMBER, '$1"$2"') : line))
  const metadata = skill.text.fields.get('metadata')
  if (!metadata) return editing(label, [{ ...removal, after: ['metadata:', ...indented('  ')] }])

  const home = entryOf(skill, 'metadata')
  const values = (metadata.typed ?? {}) as Record<string, unknown>
  if (!home || typeof values !== 'object' || Array.isArray(values)) return undefined
  const hasComment = entry.lines.some((line) => /\s#/.test(line))
  if (Object.hasOwn(values, key))
    return values[key] === field.typed && !hasComment
      ? editing(phrase('fix.keep-under-metadata'), [removal])
      : undefined
  const brace = /^metadata:\s*\{/.exec(home.lines.join('\n'))?.[0].split('\n')
  if (!brace) {
    if (!/^metadata:\s*(#.*)?$/.test(home.lines[0] ?? '')) return undefined
    const after = indented(indentOf(home.lines))
    return editing(label, [{ line: home.line + home.lines.length, before: [], after }, removal])
  }
  if (hasComment) return undefined
  const line = home.line + brace.length - 1
  const before = skill.lines[line - 1] ?? ''
  const pair = `${JSON.stringify(key)}: ${JSON.stringify(field.typed)}${Object.keys(values).length > 0 ? ',' : ''}`
  const after = before.replace(
    /\{( ?)(?=(.?))/,
    (_, space: string, next: string) => `{${next ? space : ' '}${pair}${next && next !== '}' ? ' ' : ''}`,
  )
  return editing(label, [{ line, before: [before], after: [after] }, removal])
}
