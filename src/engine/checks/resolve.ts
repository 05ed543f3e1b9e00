import { basename, posix } from 'node:path'
import type { SkillSource } from '../skills/source'

export const OWN_FOLDER =
  /^(\$\{?(CLAUDE_)?SKILL_(DIR|ROOT|PATH)\}?|\{+(baseDir|skill[_-]?(dir|path))\}+|<skill[_-]\w+>)\//i
const NOT_A_BUNDLED_PATH = /^([a-z][\w+.-]*:|[/~@]|www\.|[\w-]+\.(com|org|net|io|dev|cn)\/)|[<>{}$*%…]|\.\.\./i
export const PLACEHOLDER = /(^|\/)(path\/to|your[_-]|my[_-]|(foo|bar|xxx+|example|url|link|file(name)?)(\.\w+)?$)|YYYY/i

/** A mention as a path from the skill's root. Null for an address, a variable, a glob or an absolute path. */
export function pathInSkill(written: string, { name, folder }: SkillSource): string | null {
  const bare = written.replaceAll('\\', '/').replace(OWN_FOLDER, '')
  if (NOT_A_BUNDLED_PATH.test(bare)) return null
  if (!bare.includes('/')) return bare.normalize('NFC')
  const parts = posix.normalize(bare.normalize('NFC')).replace(/\/$/, '').split('/')
  const own = parts.findIndex((part, i) => (part === name || part === basename(folder)) && parts[i - 1] === 'skills')
  return parts.slice(own + 1).join('/')
}

/** Every shipped path, under each of its tails: `tidy.py` may mean `scripts/tidy.py`. */
export function byTail({ files, folders }: SkillSource, fold = (tail: string): string => tail): Map<string, string> {
  const paths = [...files.map(({ path }) => path), ...folders].map((path) => path.normalize('NFC'))
  const tails = new Map<string, string>()
  for (const path of paths) {
    for (let at = path.indexOf('/'); at >= 0; at = path.indexOf('/', at + 1)) tails.set(fold(path.slice(at + 1)), path)
  }
  for (const path of paths) tails.set(fold(path), path)
  return tails
}
