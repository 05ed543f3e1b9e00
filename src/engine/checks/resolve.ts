import { basename, dirname, posix } from 'node:path'
import type { SkillContent } from '../skills/content'
import type { SkillSource, TextFile } from '../skills/source'

export const OWN_FOLDER =
  /^(\$\{?(CLAUDE_|KIMI_)?SKILL_(DIR|ROOT|PATH)\}?|\{+(baseDir|skill[_-]?(dir|path))\}+|<skill[_-]\w+>)\//i
const NOT_A_BUNDLED_PATH = /^([a-z][\w+.-]*:|[/~@]|www\.|[\w.@-]+\.(com|org|net|io|dev|cn|ai)(\/|$))|[<>{}$*%…]|\.\.\./i
const LINE_NUMBER = /(?<=\.\w+):\d+(-\d+)?$/
const PAGE = /^(references?|resources|workflows)\/(?!.*(readme|install|template|example)).*\.md$/i
/** Already in its normal form. */
const PLAIN = /^[\w-]+(\/[\w-]+(\.[\w-]+)*)+$/
export const PLACEHOLDER =
  /(^|\/)(path\/to|your[_-]|my[_-]|(foo|bar|xxx+|example|url|link|file(name)?|(图片|文件)(路径|地址|名))(\.\w+)?$)|YYYY/i

/** A mention as a path from the skill's root. Null for an address, a variable, a glob or an absolute path. */
export function pathInSkill(written: string, { name, folder }: SkillSource): string | null {
  if (PLAIN.test(written) && !written.includes('skills/')) return written
  // Beside a forward slash, `\_` is Markdown's escape and not Windows' separator.
  const unescaped = written.includes('/') ? written.replaceAll('\\_', '_') : written
  const bare = unescaped.replaceAll('\\', '/').replace(OWN_FOLDER, '').replace(LINE_NUMBER, '')
  if (NOT_A_BUNDLED_PATH.test(bare)) return null
  if (!bare.includes('/')) return bare.normalize('NFC')
  const parts = posix.normalize(bare.normalize('NFC')).replace(/\/$/, '').split('/')
  const own = parts.findIndex((part, i) => (part === name || part === basename(folder)) && parts[i - 1] === 'skills')
  return parts.slice(own + 1).join('/')
}

/** Where SKILL.md was written, if it is a link to another folder. */
export function linkedFrom({ files, mainFile, folder }: SkillSource): string | undefined {
  const link = files.find(({ path, isLink }) => path === mainFile && isLink)
  return link && dirname(link.realPath) !== folder ? dirname(link.realPath) : undefined
}

/** The pages that an agent is sent to from SKILL.md, as against those for people and samples. */
export function pagesOf({ texts, belonging }: SkillContent): TextFile[] {
  return [...texts.values()].filter(({ path }) => PAGE.test(path) && !belonging.leftOut.has(path))
}

export interface Shipped {
  readonly exact: ReadonlyMap<string, string>
  /** By lower-case tail. */
  readonly anyCase: ReadonlyMap<string, string>
}

const known = new WeakMap<SkillSource, Shipped>()

/** Every shipped path, under each of its tails: `tidy.py` may mean `scripts/tidy.py`. */
export function shippedIn(skill: SkillSource): Shipped {
  const cached = known.get(skill)
  if (cached) return cached
  const paths = [...skill.files.map(({ path }) => path), ...skill.folders].map((path) => path.normalize('NFC'))
  const exact = new Map<string, string>()
  for (const path of paths) {
    for (let at = path.indexOf('/'); at >= 0; at = path.indexOf('/', at + 1)) exact.set(path.slice(at + 1), path)
  }
  for (const path of paths) exact.set(path, path)
  const shipped = { exact, anyCase: new Map([...exact].map(([tail, path]) => [tail.toLowerCase(), path])) }
  known.set(skill, shipped)
  return shipped
}
