import { existsSync } from 'node:fs'
import { basename, join, posix } from 'node:path'
import { SKILL_FILE } from '../skills/discovery'
import type { SkillSource } from '../skills/source'
import { findMentions, type Mention } from './mentions'
import type { Report, Rule } from './rule'

type Fault = Omit<Report, 'line'>

const OWN_FOLDER = /^(\$\{?(CLAUDE_)?SKILL_(DIR|ROOT|PATH)\}?|\{+(baseDir|skill[_-]?(dir|path))\}+|<skill[_-]\w+>)\//i
const NOT_A_BUNDLED_PATH = /^([a-z][\w+.-]*:|[/~@]|www\.|[\w-]+\.(com|org|net|io|dev|cn)\/)|[<>{}$*%…]|\.\.\./i
const PLACEHOLDER = /(^|\/)(path\/to|your[_-]|my[_-]|(foo|bar|xxx+|example|url|link|file(name)?)(\.\w+)?$)|YYYY/i
const CONVENTIONAL = /^(scripts|references?|assets|templates)\//
const TELLS_TO_USE =
  /(\b(see|read|run|load|consult|follow|refer to|python3?|node|bash|sh)|[参详]见|参考|阅读|读取|查看|运行|执行)\W*$/i
const EXAMPLE_OR_OUTPUT =
  /\b(e\.g\.|for example|examples?\b|such as|creat|writ|sav|generat|output)|例如|比如|示例|创建|生成|保存|写入|输出|(>|-o)\s*$/i

const stemOf = (path: string): string => path.replace(/\.[^./]+$/, '')

/** Every shipped path, under each of its tails: `tidy.py` may mean `scripts/tidy.py`. */
function byTail(paths: readonly string[], fold: (tail: string) => string): Map<string, string> {
  const tails = paths.flatMap((path) => path.split('/').map((_, i, parts) => [parts.slice(i).join('/'), path] as const))
  return new Map([...tails, ...paths.map((path) => [path, path] as const)].map(([tail, path]) => [fold(tail), path]))
}

function normalise(written: string, { name, folder }: SkillSource): string {
  const path = posix.normalize(written.normalize('NFC').replaceAll('\\', '/').replace(OWN_FOLDER, ''))
  const parts = path.replace(/\/$/, '').split('/')
  const own = parts.findIndex((part, i) => (part === name || part === basename(folder)) && parts[i - 1] === 'skills')
  return parts.slice(own + 1).join('/')
}

function faultFinder(skill: SkillSource): (mention: Mention) => Fault | null {
  const files = skill.files.map(({ path }) => path.normalize('NFC'))
  const paths = [...files, ...skill.folders.map((path) => path.normalize('NFC'))]
  const exact = byTail(paths, (tail) => tail)
  const anyCase = byTail(paths, (tail) => tail.toLowerCase())
  const stems = new Map(files.map((path) => [stemOf(path), path]))

  return ({ path: written, context, before }) => {
    if (NOT_A_BUNDLED_PATH.test(written.replace(OWN_FOLDER, ''))) return null
    const path = normalise(written, skill)
    if (['', '.', SKILL_FILE.toLowerCase()].includes(path.toLowerCase())) return null
    const isLink = context === 'link'
    const found = exact.get(path)
    if (found === path || (found && !isLink)) return null
    if (found) {
      const message = `The link to ${written} leads nowhere: the file is at ${found}.`
      return { severity: 'warning', message, remedy: `Link to \`${found}\`.` }
    }
    if (skill.outsideLinks.some((link) => `${path}/`.startsWith(`${link}/`))) {
      const message = `${written} is a link that leaves the skill’s repository, so the agent’s copy lacks it.`
      return { severity: 'warning', message, remedy: 'Replace the link with the file itself.' }
    }
    const other = anyCase.get(path.toLowerCase())
    if (other && (isLink || !EXAMPLE_OR_OUTPUT.test(before))) {
      const message = `${written} differs in letter case from the file, ${other}. It will not be found on Linux.`
      return { severity: 'error', message, remedy: `Write \`${other}\`, or rename the file.` }
    }
    const isOutside = path.startsWith('../')
    if (PLACEHOLDER.test(path) || (isOutside && (!isLink || existsSync(join(skill.folder, path))))) return null

    const sameStem = stems.get(stemOf(path))
    const message = `${written} is not in the skill.`
    const remedy = sameStem ? `Did you mean \`${sameStem}\`?` : 'Add the file, or correct or remove the reference.'
    if (isLink) return /[./]/.test(path) ? { severity: isOutside ? 'warning' : 'error', message, remedy } : null

    // Most paths in prose and code are the user's files or outputs. Only one with evidence behind it is reported.
    if (EXAMPLE_OR_OUTPUT.test(before)) return null
    const hasFolder = skill.folders.includes(posix.dirname(path))
    const isUsed = TELLS_TO_USE.test(before)
    const isBundled = CONVENTIONAL.test(path) && (context === 'block' ? hasFolder && isUsed : hasFolder || isUsed)
    return isBundled || (hasFolder && sameStem) ? { severity: 'warning', message, remedy } : null
  }
}

export const references: Rule = {
  id: 'references',
  check(skill) {
    const faultOf = faultFinder(skill)
    const reports = new Map<string, Report>()
    for (const mention of findMentions(skill.text.body)) {
      const fault = faultOf(mention)
      const key = `${fault?.severity} ${mention.path}`
      if (fault && !reports.has(key)) reports.set(key, { ...fault, line: mention.line + skill.text.bodyOffset })
    }
    return [...reports.values()]
  },
}
