import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { stringify } from 'yaml'
import { refusal } from '../../messages/problem'
import {
  SCRIPT_CASE_FILES,
  type ListedScriptCase,
  type ScriptCasePlace,
  type ScriptDraft,
} from '../../domain/model/script-case'
import { childrenOf, nodeAt, parse, type Node } from '../cases/tree'
import { spliced, withChildren, withoutChild, withValueAt, type Path } from '../cases/tree-edit'
import { cleaned } from '../files/as-saved'
import { hashOf } from '../files/hash'
import { readText, rewriteText } from '../files/text'
import { draftOf, fieldsOf, type Fields } from './drafts'
import { nameOf, readScriptCaseFile, scriptCaseFilesIn, scriptCaseOf, type ScriptCase } from './script-cases'

interface Opened {
  readonly text: string
  readonly cases: readonly ScriptCase[]
  /** To the list. */
  readonly path: Path
  /** Writes the text, if it reads back as these cases. */
  readonly save: (text: string, cases: readonly ScriptCase[]) => void
}

/** With the length, so that a second deletion cannot take an equal neighbour. */
const stampOf = (cases: readonly ScriptCase[], index: number): string =>
  hashOf(JSON.stringify([cases.length, cases[index]]))
const written = (each: ScriptCase): Fields => fieldsOf(draftOf(each), each)
const isFields = (value: unknown): value is Fields => typeof value === 'object' && !!value && !Array.isArray(value)

function nodeIn(text: string, path: Path): Node | undefined {
  const root = parse(text, 'yaml')
  return path.reduce(
    (node: Node | undefined, step) => (typeof step === 'number' ? childrenOf(node)[step]?.node : nodeAt(node, step)),
    'kind' in root ? root : undefined,
  )
}

function open(folder: string, file: string, place?: ScriptCasePlace): Opened {
  const { text, saved } = cleaned(existsSync(join(folder, file)) ? readText(join(folder, file)) : '', file)
  const { cases, problems } = readScriptCaseFile(folder, file, text)
  if (problems[0]) throw refusal('script-case.fix-first', { message: problems[0].message })
  if (place && place.stamp !== stampOf(cases, place.index)) throw refusal('script-case.changed', { file })
  function save(edited: string, wanted: readonly ScriptCase[]): void {
    const read = readScriptCaseFile(folder, file, saved(edited))
    if (read.problems.length > 0 || !isDeepStrictEqual(read.cases.map(written), wanted.map(written)))
      throw refusal('script-case.shared', { file })
    if (edited !== text) rewriteText(join(folder, file), saved(edited))
  }
  return { text, cases, save, path: nodeIn(text, [])?.kind === 'list' ? [] : ['cases'] }
}

function patchedList(text: string, path: Path, was: readonly unknown[], now: readonly unknown[]): string {
  const gone = was.length > now.length ? was.findIndex((item) => !now.includes(item)) : -1
  if (was.length <= now.length)
    return now.reduce((edited: string, item, index) => patched(edited, [...path, index], was[index], item), text)
  const index = gone < 0 ? was.length - 1 : gone
  return patchedList(withValueAt(text, 'yaml', [...path, index], undefined), path, was.toSpliced(index, 1), now)
}

/** Rewrites only the values that differ, so that comments and the way in which the rest is written stay. */
function patched(text: string, path: Path, was: unknown, now: unknown): string {
  if (isDeepStrictEqual(was, now)) return text
  const node = nodeIn(text, path)
  // An alias is replaced whole, since its parts are written at its anchor.
  const kind = node && text[node.start] !== '*' && node.kind
  if (kind === 'map' && isFields(was) && isFields(now)) {
    // Removed keys come last, so that the map is never empty in between.
    const keys = [...new Set([...Object.keys(now), ...Object.keys(was)])]
    return keys.reduce((edited, key) => patched(edited, [...path, key], was[key], now[key]), text)
  }
  if (kind === 'list' && Array.isArray(was) && Array.isArray(now)) return patchedList(text, path, was, now)
  if (kind === 'leaf' && Array.isArray(now) && now.length === 1) return withValueAt(text, 'yaml', path, now[0])
  // The first key shares its line with the case's dash.
  const [first, second] = childrenOf(nodeIn(text, path.slice(0, -1)))
  if (now === undefined && typeof path.at(-2) === 'number' && first && first.key === path.at(-1) && second) {
    const isBare = /^[\s,]*$/.test(text.slice(first.end, second.start))
    return spliced(text, { start: first.start, end: isBare ? second.start : first.end + +(text[first.end] === ',') })
  }
  return withValueAt(text, 'yaml', path, now)
}

export function listScriptCases(folder: string): ListedScriptCase[] {
  return scriptCaseFilesIn(folder).flatMap((file) =>
    readScriptCaseFile(folder, file).cases.map((each, index, cases) => ({
      place: { file, index, stamp: stampOf(cases, index) },
      title: nameOf(each),
      draft: draftOf(each),
    })),
  )
}

/** Adds to the file that is there, unless it has that very case. Returns the file. */
export function addScriptCase(folder: string, draft: ScriptDraft): string {
  const [file = SCRIPT_CASE_FILES[0]] = scriptCaseFilesIn(folder)
  const { text, cases, path, save } = open(folder, file)
  const fields = fieldsOf(draft)
  const added = scriptCaseOf(fields)
  if (cases.some((each) => isDeepStrictEqual(written(each), written(added)))) return file
  const list = nodeIn(text, path)
  const edited = !list
    ? text.replace(/.$/, '$&\n') + stringify({ cases: [fields] }, { lineWidth: 0, doubleQuotedAsJSON: true })
    : list.kind === 'list' && (cases.length > 0 || path.length === 0)
      ? withChildren(text, list, [['', fields]])
      : withValueAt(text, 'yaml', path, [fields])
  save(edited, [...cases, added])
  return file
}

export function editScriptCase(folder: string, place: ScriptCasePlace, draft: ScriptDraft): void {
  const { text, cases, path, save } = open(folder, place.file, place)
  const each = cases[place.index]
  const fields = fieldsOf(draft, each)
  const edited = cases.with(place.index, scriptCaseOf(fields))
  save(patched(text, [...path, place.index], each && written(each), fields), edited)
}

export function deleteScriptCase(folder: string, place: ScriptCasePlace): void {
  const { text, cases, path, save } = open(folder, place.file, place)
  const list = nodeIn(text, path)
  const item = childrenOf(list)[place.index]
  if (list?.kind === 'list' && item) save(withoutChild(text, list, item), cases.toSpliced(place.index, 1))
}
