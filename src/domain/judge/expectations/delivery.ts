import { wordsOf } from '../../model/command-line'
import { LIMITS } from '../../model/limits'
import type { ValueFault } from './detail'

/** `report.md: Summary` is about that file. A full-width colon may divide the two, or be part of the file's name. */
export function aboutFile(value: string): { readonly path: string; readonly rest: string } {
  const [, path = '', rest = ''] = /^((?:(?!: ).)+?\.[a-z]\w*|.+?)(?:: |：|:\n)\s*(\S[^]*)$/i.exec(value) ?? []
  return { path, rest }
}

export function pathFault(path: string): ValueFault | null {
  if (/^([/\\~]|[a-z]:|\w+:\/\/)|(^|[/\\])\.\.([/\\]|$)/i.test(path)) return { code: 'path-outside' }
  return /: |\n|\{.*,.*\}|\.[a-z]\w*[,，、]/i.test(path) ? { code: 'path-not-plain' } : null
}

export function aboutFileFault(value: string): ValueFault | null {
  const { path } = aboutFile(value)
  // As in `{ path: report.md, text: Summary }`, which would ask for files of those names.
  const isKey = /^(path|file|text|contains|content|schema)$/.test(path)
  return path && !isKey ? pathFault(path) : { code: 'not-about-file' }
}

/** `*` and `?` stay within a folder, and `**` crosses any. */
export function matchesGlob(glob: string, path: string): boolean {
  const tokens =
    glob
      .replaceAll('\\', '/')
      .replace(/^\.\//, '')
      .normalize('NFC')
      .match(/\*\*\/?|[^]/gu) ?? []
  const letters = [...path.normalize('NFC')]
  // Every place in the path that the tokens so far can reach. A pattern with many stars costs no more than one.
  let reached = [true, ...letters.map(() => false)]
  for (const token of tokens) {
    const next: boolean[] = []
    let isOpen = false
    for (const [at, isHere] of reached.entries()) {
      const before = letters[at - 1]
      isOpen = isHere || (isOpen && (token !== '*' || before !== '/'))
      if (token.startsWith('*')) next.push(isHere || (isOpen && (token !== '**/' || before === '/')))
      else next.push(Boolean(reached[at - 1]) && (token === '?' ? before !== '/' : before === token))
    }
    reached = next
  }
  return reached.at(-1) ?? false
}

/** The lines of a value, each with its key. A line with no key has ''. */
export function linesOf(value: string): (readonly [key: string, text: string])[] {
  return value.split('\n').flatMap((line) => {
    const [, key = '', text = line.trim()] = /^\s*([a-z_]+)\s*[:：]\s*(.*?)\s*$/.exec(line) ?? []
    return line.trim() ? [[key, text] as const] : []
  })
}

export interface Command {
  readonly argv: readonly string[]
  readonly prints: readonly string[]
  readonly seconds: number
}

/** A command line, with optional lines `prints: …` and `timeout: …`. */
export function commandOf(value: string): Command {
  const lines = linesOf(value)
  const under = (...keys: string[]): string[] => lines.flatMap(([key, text]) => (keys.includes(key) ? [text] : []))
  return {
    argv: wordsOf(under('', 'run')[0] ?? ''),
    prints: under('prints'),
    seconds: Number(under('timeout')[0] ?? LIMITS.commandSeconds),
  }
}

export function commandFault(value: string): ValueFault | null {
  const { argv, seconds } = commandOf(value)
  const [[, line = ''] = [], second] = linesOf(value).filter(([key]) => !['prints', 'timeout'].includes(key))
  if (argv.length === 0 || second) return { code: 'not-one-command' }
  if (/[&|;<>]/.test(line.replace(/"[^"]*"|'[^']*'/g, ''))) return { code: 'needs-shell' }
  return seconds > 0 && seconds <= LIMITS.turnSeconds ? null : { code: 'timeout', most: LIMITS.turnSeconds }
}

export interface Checker extends Omit<Command, 'prints'> {
  /** What it needs beside its script, such as a module or an expected result. */
  readonly files: readonly string[]
}

/** A script and its arguments, with optional lines `files: …` and `timeout: …`. */
export function checkerOf(value: string): Checker {
  const { argv, seconds } = commandOf(value)
  return { argv, seconds, files: linesOf(value).flatMap(([key, text]) => (key === 'files' ? [text] : [])) }
}

export function checkerFault(value: string): ValueFault | null {
  const lines = linesOf(value).filter(([key]) => key !== 'files')
  const fault = commandFault(lines.map(([key, text]) => `${key || 'run'}: ${text}`).join('\n'))
  const isScript = /[./\\]/.test(checkerOf(value).argv[0] ?? '') && !lines.some(([key]) => key === 'prints')
  return isScript && (!fault || fault.code === 'timeout') ? fault : { code: 'not-one-checker' }
}

const ACTIONS = ['open', 'click', 'type', 'press', 'expect', 'expect_no'] as const

export interface PageStep {
  readonly action: (typeof ACTIONS)[number]
  readonly text: string
}

/** A step a line. A bare path opens that page, and with none it is index.html. */
export function pageStepsOf(value: string): PageStep[] {
  const steps = linesOf(value).flatMap(([key, text]) =>
    ACTIONS.flatMap((action) => (action === (key || 'open') ? [{ action, text }] : [])),
  )
  return steps[0]?.action === 'open' ? steps : [{ action: 'open', text: 'index.html' }, ...steps]
}

/** The file that `open` names, and any `?query` or `#fragment` after it. */
export function addressOf(text: string): { readonly path: string; readonly rest: string } {
  const [, path = text, rest = ''] = /^(.+?\.html?)([?#].*)$/i.exec(text) ?? []
  return { path: path.replace(/\/$/, '/index.html'), rest }
}

export function pageFault(value: string): ValueFault | null {
  const [, stray] = linesOf(value).find(([key, text]) => !key && !/\.(x?html?|svg)$/i.test(addressOf(text).path)) ?? []
  if (stray) return { code: 'stray-line', line: stray }
  const [unknown] =
    linesOf(value).find(([key, text]) => !text || (key && !ACTIONS.some((action) => action === key))) ?? []
  if (unknown !== undefined) return { code: 'unknown-step', step: unknown, actions: ACTIONS }
  return (
    pageStepsOf(value)
      .map(({ action, text }) => (action === 'open' ? pathFault(addressOf(text).path) : null))
      .find(Boolean) ?? null
  )
}
