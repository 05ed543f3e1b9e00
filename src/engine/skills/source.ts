import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { LIMITS } from '../../domain/model/limits'
import { messageOf } from '../../domain/model/problem'
import { refusal } from '../../messages/problem'
import { decode, readBytes, readText } from '../files/text'
import { isReviewFile } from '../review-file/name'
import { MISNAMED, SKILL_FILE } from './discovery'
import { isAwaitingOutput, isExport } from './exports'
import { listSkillFiles, type SkillFile, type SkillFiles } from './files'
import { parseSkillText, textField, type SkillText } from './front-matter'

export interface TextFile extends SkillFile {
  /** With the line ends that it has on disk. */
  readonly text: string
}

/** A skill as it stands on disk. Reading one runs nothing in it. */
export interface SkillSource extends SkillFiles {
  readonly folder: string
  readonly name: string
  /** SKILL.md, or a misnamed file such as skill.md. */
  readonly mainFile: string
  readonly hasBom: boolean
  /** The main file, with LF line ends. */
  readonly content: string
  readonly lines: readonly string[]
  readonly text: SkillText
  readonly texts: ReadonlyMap<string, TextFile>
  /** The files that Skillwalk wrote. They are not among the texts, and use up none of their limit. */
  readonly exports: ReadonlySet<string>
  /** Files that may be text, and were not read. With no cause, it was for their size. */
  readonly unread: readonly { readonly path: string; readonly cause: string | null }[]
}

/** The name becomes the staged folder's, so it has to be one plain path segment. */
const USABLE_NAME = /^[^./\\\p{Cc}][^/\\\p{Cc}]{0,79}$/u
const BINARY =
  /\.(png|jpe?g|gif|webp|ico|pdf|[ot]tf|woff2?|zip|gz|tgz|xz|[a-z]{3}x|mp[34]|wav|mov|bin|pyc|so|dll|exe|wasm|db|npz|parquet)$/i

export function nameOf(folder: string, text: SkillText): string {
  const declared = textField(text, 'name')?.trim() ?? ''
  return USABLE_NAME.test(declared) ? declared : basename(folder)
}

function readTexts(files: readonly SkillFile[]): Pick<SkillSource, 'texts' | 'unread' | 'exports'> {
  const texts = new Map<string, TextFile>()
  const unread: SkillSource['unread'][number][] = []
  const exports = new Set(files.map(({ path }) => path).filter(isReviewFile))
  let total = 0
  for (const file of files.filter(({ path }) => !exports.has(path))) {
    const { path, realPath, bytes } = file
    const mayBeText = !BINARY.test(path)
    const isRead = mayBeText && bytes <= LIMITS.textFileBytes && total <= LIMITS.searchedBytes
    try {
      const text = isRead ? decode(readFileSync(realPath)) : null
      if (bytes === 0 ? isAwaitingOutput(realPath) : isExport(realPath, text ?? undefined)) exports.add(path)
      else if (isRead) total += bytes
      else if (mayBeText) unread.push({ path, cause: null })
      if (text !== null && !exports.has(path)) texts.set(path, { ...file, text })
    } catch (error) {
      unread.push({ path, cause: messageOf(error) })
    }
  }
  return { texts, unread, exports }
}

export function readSkillSource(folder: string): SkillSource {
  const listed = listSkillFiles(folder)
  const names = [...listed.files, ...listed.badLinks].map(({ path }) => path)
  const mainFile = names.includes(SKILL_FILE) ? SKILL_FILE : (names.find((path) => MISNAMED.test(path)) ?? SKILL_FILE)
  if (listed.badLinks.some(({ path, fault }) => path === mainFile && fault === 'dangling')) {
    throw refusal('skill-folder.broken-link', { file: mainFile })
  }
  const bytes = readBytes(join(folder, mainFile))
  const content = readText(mainFile, bytes)
  const text = parseSkillText(content)
  const name = nameOf(folder, text)
  const hasBom = bytes.toString('utf8', 0, 3) === '\ufeff'
  return {
    folder,
    name,
    mainFile,
    hasBom,
    content,
    lines: content.split('\n'),
    text,
    ...listed,
    ...readTexts(listed.files),
  }
}

/** The folder's own name when SKILL.md cannot be read. */
export function skillNameAt(folder: string): string {
  try {
    return nameOf(folder, parseSkillText(readText(join(folder, SKILL_FILE))))
  } catch {
    return basename(folder)
  }
}
