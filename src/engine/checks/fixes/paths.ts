import { posix } from 'node:path'
import type { Wording } from '../../../domain/model/phrase'
import { phrase } from '../../../messages/phrase'
import { instructionsOf } from '../../skills/markdown'
import { definitionLines } from '../mentions'
import type { Subject } from '../rule'
import { rewriting, withPath, type Mend } from './edits'

function replacing(skill: Subject, written: string, to: string, label: Wording, isLink = false): Mend | undefined {
  const mentions = skill.mentions(({ path, context }) => path === written && (!isLink || context === 'link'))
  const { text } = skill
  const defined = definitionLines(text.body, instructionsOf(text)).map((line) => line + text.bodyOffset)
  const lines = [...mentions.map(({ line }) => line), ...defined]
  return rewriting(label, skill.lines, lines, (line) =>
    isLink ? withLink(line, written, to) : withPath(line, written, to),
  )
}

/** The line with a link's target replaced, and its text as it was. */
export function withLink(line: string, from: string, to: string): string {
  return line.replace(
    /(\]\(\s*<?|^[\s>]*\[[^\]]+\]:\s*<?|(?:src|href)=")([^\s)">#?]+)/g,
    (all, lead: string, target: string) => (target === from ? lead + to.replaceAll(' ', '%20') : all),
  )
}

/** Whether no other file could be meant. */
export function isOnlyFileEndingIn({ files }: Subject, tail: string): boolean {
  return files.filter(({ path }) => `/${path}`.toLowerCase().endsWith(`/${tail.toLowerCase()}`)).length <= 1
}

/** Gives each mention of `written` the letter case of the shipped file. What stands before the path, such as a variable, stays. */
export function correctCase(skill: Subject, written: string, path: string, shipped: string): Mend | undefined {
  const at = written.replaceAll('\\', '/').lastIndexOf(path)
  if (at < 0 || (path.length < shipped.length && !isOnlyFileEndingIn(skill, path))) return undefined
  const right = shipped.slice(-path.length)
  const spelt = written.includes('\\') ? right.replaceAll('/', '\\') : right
  return replacing(
    skill,
    written,
    written.slice(0, at) + spelt + written.slice(at + path.length),
    phrase('fix.letter-case'),
  )
}

/** Points the links to `written` at the one file of that name. */
export function relink(skill: Subject, written: string, shipped: string): Mend | undefined {
  if (!isOnlyFileEndingIn(skill, posix.basename(shipped))) return undefined
  return replacing(skill, written, shipped, phrase('fix.link'), true)
}
