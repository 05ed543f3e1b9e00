import { posix } from 'node:path'
import type { Problem } from '../../../domain/model/problem'
import { phrase, problem } from '../../../messages/phrase'
import { lineAt } from '../../files/text'
import type { TextFile } from '../../skills/source'
import { closeOf, codeOf, isCode, lineAround, startOfLine, withSources } from '../code'
import { linesOf, rewriting, type Mend } from '../fixes/edits'
import type { Report, Rule, Subject } from '../rule'
import type { Script } from '../script'
import { FOR_TESTS } from '../scripts'
import { routingText } from '../../skills/wording'

const NOT_ASCII = /[^\p{ASCII}]/u
/** `Image.open` and the like are no text files, so a method counts only with a mode, or on what is named as a path. */
const OPENS =
  /(?<![\w.]|def )open\(|\.(?:read|write)_text\(|\.open\((?=["'][rwa]t?["']\))|(?<=(?:path|PATH|Path\([^()\n]{0,80}\)|["']\)))\.open\((?=\))/g
const NEEDS_NONE = /encoding|["'][rwax+]*b[rwax+]*["']|["']utf-?8|\*\*|devnull|["']\/(proc|sys|dev|etc)\//i
const WRITES = /^\.write_text|["'][wax][t+]*["']/
/** Neither the Western code page nor the Chinese one has these. */
const PRINTS_SYMBOL = /(?<![\w.])print\(.{0,200}?([✓✗✔✘⚠]|\p{Emoji_Presentation})/gu
const SETS_UTF8 = /PYTHONUTF8|-X ?utf8/
const SETS_OUTPUT = /reconfigure\(|PYTHONIOENCODING|TextIOWrapper|getwriter/
/** A script with one of these cannot run on Windows: a POSIX module, or an accelerator with only a Linux driver. */
const NOT_FOR_WINDOWS =
  /^import (fcntl|termios|pwd|grp)\b|\b(import|from) (torch_npu|torch_xla|ais_bench)\b|\bnpu-smi\b|["']npu:/m
const BEFORE_ENCODING: Readonly<Record<string, number>> = { 'open(': 3, '.read_text(': 0 }
const MOST_CALLS = 100

/** The statements that a `with` holds, or else the next few. */
function bodyAfter(text: string, index: number): string {
  const indent = (line: string): number => line.search(/\S/)
  const own = lineAround(text, index)
  const lines = text
    .slice(index, index + 3000)
    .split('\n')
    .slice(1)
  if (!/^\s*with /.test(own)) return ''
  const end = lines.findIndex((line) => line.trim() && indent(line) <= indent(own))
  return lines.slice(0, end < 0 ? undefined : end).join('\n')
}

/** The arguments of a call that are given by position. */
function positionalIn(script: Script, open: number, close: number): string[] {
  const code = codeOf(script)
  const found = ['']
  for (let [at, depth] = [open + 1, 0]; at < close; at++) {
    const mark = code.charAt(at)
    depth += Number('([{'.includes(mark)) - Number(')]}'.includes(mark))
    found.push(mark === ',' && depth === 0 ? '' : found.pop() + script.text.charAt(at))
  }
  return found.map((each) => each.trim()).filter((each) => each && !/^\w+ ?=(?!=)/.test(each))
}

function naming(script: Script, open: number, close: number): Mend | undefined {
  const given = codeOf(script).slice(open + 1, close)
  if (/[\n*#]|,\s*$/.test(script.text.slice(open, close)) || script.text[close] !== ')') return undefined
  const column = close - script.text.lastIndexOf('\n', close) - 1
  // Not translated: Python code.
  const added = `${given.trim() ? ', ' : ''}encoding="utf-8"`
  return rewriting(phrase('fix.add-encoding'), linesOf(script.text), [lineAt(script.text, close)], (line) =>
    [line.slice(0, column), added, line.slice(column)].join(''),
  )
}

const KEEPS_UNICODE = /ensure_ascii ?= ?False|allow_unicode/

function writesUnicode(text: string, written: string): boolean {
  if (/(json|yaml)\.(safe_)?dump/.test(written)) return KEEPS_UNICODE.test(written)
  const plain = (code: string): string => code.replace(/(^|\s)#.*|print\(.*/g, '')
  return NOT_ASCII.test(plain(withSources(text, plain(written), 1)))
}

/** The skill's own file that this line reads. One of the same name may be the user's. */
function bundledIn(source: string, { texts }: Subject): TextFile | undefined {
  const parts = source.split(/["'/]/)
  const isMeant = (path: string): boolean =>
    source.includes('__file__') ? parts.includes(posix.basename(path)) : path.includes('/') && source.includes(path)
  return [...texts.values()].find(({ path }) => isMeant(path))
}

/** The brackets of a call. */
type Brackets = readonly [open: number, close: number]

/** Blanks these calls' arguments in a part of the script that starts at `start`. */
function withoutArguments(part: string, start: number, calls: readonly Brackets[]): string {
  return calls.reduce((rest, [open, close]) => {
    const [from, to] = [Math.max(0, open + 1 - start), Math.min(rest.length, close - start)]
    return from < to ? rest.slice(0, from) + ' '.repeat(to - from) + rest.slice(to) : rest
  }, part)
}

/** Files that a script opens in the system's encoding. It is a warning where the text is known not to be all ASCII. */
function openedIn(script: Script, skill: Subject): Report[] {
  const { text, path: file } = script
  const calls = [...text.matchAll(OPENS)]
    .slice(0, MOST_CALLS)
    .map(({ 0: call, index }) => ({ call, index, open: index + call.length - 1 }))
  return calls.flatMap(({ call, index, open }): Report[] => {
    const [line, start] = [lineAround(text, index), startOfLine(text, index)]
    // Another call's encoding, mode or file says nothing about this one.
    const others = calls
      .filter((other) => other.index !== index && other.index >= start && other.index < start + line.length)
      .filter((other) => isCode(script, other.index))
      .map((other): Brackets => [other.open, closeOf(script, other.open)])
    if (NEEDS_NONE.test(withoutArguments(line, start, others)) || !isCode(script, index)) return []
    const close = closeOf(script, open)
    const whole = text.slice(index, close + 1)
    if (
      NEEDS_NONE.test(
        withoutArguments(
          whole,
          index,
          others.filter(([from]) => from > open),
        ),
      )
    )
      return []
    const code = withoutArguments(
      line,
      start,
      others.filter(([from, to]) => to < open || from > close),
    )
    const given = positionalIn(script, open, close)
    // The encoding may be given by its place, and a mode that is worked out may be binary.
    const mode = /\bmode ?= ?(.)/.exec(whole)?.[1] ?? (call === 'open(' ? given[1] : undefined)
    if (given.length > (BEFORE_ENCODING[call] ?? 1) || /^[^"']/.test(mode ?? '')) return []
    const place = (): Pick<Report, 'file' | 'line'> => ({ file, line: lineAt(text, index) })
    const warning = (fault: Problem): Report[] => [
      { ...place(), severity: 'warning', ...fault, fix: naming(script, open, close) },
    ]
    if (WRITES.test(whole)) {
      const written = call === '.write_text(' ? whole : `${code}\n${bodyAfter(text, index)}`
      return writesUnicode(text, written) ? warning(problem('finding.default-encoding.writes')) : []
    }
    // The value of the variable that this line assigns is the line itself, with its other calls.
    const source = withSources(text, code.replace(/^\s*\w+(: [\w.]+)? ?=(?!=)/, ''))
    const own = bundledIn(source, skill)
    if (own && own.path !== file)
      return NOT_ASCII.test(own.text) ? warning(problem('finding.default-encoding.reads-own', { path: own.path })) : []
    if (/\.md["']/.test(source)) return warning(problem('finding.default-encoding.reads-markdown'))
    // The user's file may be in any encoding, so there is no certain fix.
    const isLikely = /\p{sc=Han}/u.test(routingText(skill) ?? '')
    return isLikely ? [{ ...place(), severity: 'note', ...problem('finding.default-encoding.reads') }] : []
  })
}

/** An agent reads a script through a pipe, for which Python on Windows uses the system's code page. */
function printed(scripts: readonly Script[]): Report[] {
  for (const script of scripts) {
    for (const { 1: symbol, index } of script.text.matchAll(PRINTS_SYMBOL)) {
      if (!isCode(script, index) || /stderr|#/.test(lineAround(script.text, index))) continue
      if (NOT_FOR_WINDOWS.test(script.text)) break
      if (scripts.some(({ text }) => SETS_OUTPUT.test(text))) return []
      const { message, remedy } = problem('finding.default-encoding.prints', { symbol })
      return [{ severity: 'note', file: script.path, line: lineAt(script.text, index), message, remedy }]
    }
  }
  return []
}

function unmarked({ path: file, text, bytes }: Script): Report[] {
  // Reading has dropped the mark, so only the size tells of it.
  if (Buffer.byteLength(text) !== bytes) return []
  const at = text.replace(/<#[^]*?#>|#.*/g, (comment) => ' '.repeat(comment.length)).search(NOT_ASCII)
  if (at < 0 || /#requires -(version [67]|psedition core)|^#!.*pwsh/i.test(text)) return []
  return [{ severity: 'warning', file, line: lineAt(text, at), ...problem('finding.default-encoding.powershell') }]
}

export const defaultEncoding: Rule = {
  id: 'default-encoding',
  check(skill) {
    const shell = skill.scripts.filter(({ path }) => path.endsWith('.ps1')).flatMap(unmarked)
    const python = skill.scripts.filter(({ language, path }) => language === 'python' && !FOR_TESTS.test(path))
    if (python.length === 0 || SETS_UTF8.test(skill.content)) return shell
    const prints = skill.content.includes('PYTHONIOENCODING') ? [] : printed(python)
    const opened = python.flatMap((script) => {
      const found = openedIn(script, skill)
      return found.length > 0 && NOT_FOR_WINDOWS.test(script.text) ? [] : found
    })
    const note = opened.find(({ severity }) => severity === 'note')
    return [...opened.filter((each) => each.severity !== 'note' || each === note), ...prints, ...shell]
  },
}
