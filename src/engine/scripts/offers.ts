import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { parseJson } from '../../domain/model/json'
import { LIMITS } from '../../domain/model/limits'
import type { ScriptCheck } from '../../domain/model/script-case'
import { asText } from '../files/text'
import type { Invocation, Invoked } from './invoke'
import { passingPattern } from './passing-text'
import type { Scratch } from './scratch'

const MOST = { values: 24, lines: 12, files: 8, linesOfFile: 2, linesRead: 200, characters: 200 }
const GAP = '\0'
/** Frames name lines of the script, and change with any edit of it. */
const FRAME = /^Traceback \(most|^\s+(File "|at )|^Node\.js v/

/** A bracket or a rule is printed by a broken script too. */
const isTelling = (text: string): boolean => /[\p{L}\p{N}]/u.test(text) && !/[[{]$/.test(text)

function leavesOf(value: unknown, path = ''): (readonly [string, unknown])[] {
  const entries = typeof value === 'object' && value ? Object.entries(value as Record<string, unknown>) : []
  if (entries.length === 0) return path ? [[path, value]] : []
  return entries
    .slice(0, MOST.values)
    .filter(([key]) => /^[^.[\]]+$/.test(key))
    .flatMap(([key, inner]) =>
      leavesOf(inner, Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${key}` : key),
    )
}

function textIn(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false })
  return (stats?.isFile() && stats.size <= LIMITS.scriptOutputBytes && asText(readFileSync(path))) || ''
}

/** One run, with the text of the first files that it wrote. */
export interface Seen extends Invoked {
  readonly texts: ReadonlyMap<string, string>
}

export function seenOf(ran: Invoked, { work }: Scratch): Seen {
  return { ...ran, texts: new Map(ran.files.slice(0, MOST.files).map((name) => [name, textIn(join(work, name))])) }
}

/** What a case could expect of this run, less what would not be there on another: whatever a second run lacks too. */
export function offersOf(input: Invocation, ran: Seen, again: Seen | null, scratch: Scratch): ScriptCheck[] {
  const pattern = passingPattern(scratch.place.scratch)
  const given = [...input.args, input.stdin].join('\n')
  // A date that the script was given is the same on any day.
  const gapped = (text: string): string => text.replace(pattern, (part) => (given.includes(part) ? part : GAP))
  const isLasting = (text: string): boolean => text.length <= MOST.characters && gapped(text) === text

  function piecesOf(text: string, other: string | undefined): string[] {
    const lines = text.split(/[\r\n]+/).filter((line) => !FRAME.test(line))
    const words = new Set(other?.match(/[\p{L}\p{N}]+/gu))
    const pieces = lines.slice(0, MOST.linesRead).flatMap((whole) => {
      const line = gapped(whole.trim().slice(0, 2 * MOST.characters))
      const steady =
        other === undefined ? line : line.replace(/[\p{L}\p{N}]+/gu, (word) => (words.has(word) ? word : GAP))
      const parts = steady.split(GAP).map((part) => [...part.trim()].slice(0, MOST.characters).join(''))
      // What is left between the parts of a date or a name is seldom a word.
      return parts.length === 1 ? parts : parts.filter((part) => /\p{L}{4}|\p{Ideographic}{2}/u.test(part))
    })
    return [...new Set(pieces)].filter(isTelling)
  }

  const ofStream = (kind: 'stdout' | 'stderr'): ScriptCheck[] =>
    piecesOf(ran[kind], again?.[kind])
      .slice(0, MOST.lines)
      .map((text) => ({ kind, at: '', text }))
  const values = leavesOf(parseJson(ran.stdout))
    .map(([at, value]): ScriptCheck => ({ kind: 'json', at, text: JSON.stringify(value) }))
    .filter(({ at, text }) => isLasting(at) && isLasting(text))
    .slice(0, MOST.values)
  const files = [...ran.texts].flatMap(([name, text], index): ScriptCheck[] => {
    const dated = gapped(name).replace(/\0+/g, '*')
    const isRandom = again && dated === name && !again.files.includes(name)
    const at = isRandom ? name.replace(/[^/]*?(\.\w+)?$/, '*$1') : dated
    const other = again?.texts.get(name) ?? [...(again?.texts.values() ?? [])][index]
    const lines = piecesOf(text, other).slice(0, MOST.linesOfFile)
    return [
      { kind: 'file', at, text: '' },
      ...lines.map((line): ScriptCheck => ({ kind: 'file-text', at, text: line })),
    ]
  })
  const printed = values.length > 0 ? values : ofStream('stdout')
  const offers =
    ran.exitCode === 0 ? [...files, ...printed, ...ofStream('stderr')] : [...ofStream('stderr'), ...printed, ...files]
  return [...new Map(offers.map((each) => [JSON.stringify(each), each])).values()]
}
