import { posix } from 'node:path'
import { SKILL_FILE } from '../../skills/discovery'
import type { Mend } from '../fixes/edits'
import { correctCase, relink } from '../fixes/paths'
import type { Mention } from '../mentions'
import { pathInSkill, PLACEHOLDER, shippedIn } from '../resolve'
import type { Report, Rule, Subject } from '../rule'

/** `mend` is put off, since a fault is first tried on rough mentions. */
type Fault = Omit<Report, 'line'> & { readonly mend?: () => Mend | undefined }

const CONVENTIONAL = /^(scripts|references?|assets|templates)\//
const TELLS_TO_USE =
  /(\b(see|read|run|load|consult|follow|refer to|python3?|node|bash|sh)|[参详]见|参考|阅读|读取|查看|运行|执行)[\s`*:：]*$/i
const EXAMPLE = /\b(e\.g\.|for example|examples?\b|such as)|例如|比如|示例/i
const OUTPUT = /(\b(creat|writ|sav|generat|output|produc)\w*|创建|生成|保存|写入|输出)[^.;。；]{0,30}$|(>|-o)\s*$/i
/** "`other-skill` and its `scripts/run.py`". */
const ANOTHERS = /(\b(its|their)|['’]s|的)[\s`]*$/i

const stemOf = (path: string): string => path.replace(/\.[^./]+$/, '')

/** "Write it as ![chart](out/chart.png)" shows the model a link to make, not one to follow. */
function showsSample(before: string): boolean {
  // Neither the link's own text nor another cell of its table says so.
  const lead = before.replace(/!?\[[^\]]*\]\($/, '').replace(/^.*\|/, '')
  return !TELLS_TO_USE.test(lead) && (EXAMPLE.test(lead) || OUTPUT.test(lead))
}

function faultFinder(skill: Subject): (mention: Mention) => Fault | null {
  const { exact, anyCase } = shippedIn(skill)
  const stems = new Map(skill.files.map(({ path }) => [stemOf(path), path]))

  return ({ path: written, context, before }) => {
    const path = pathInSkill(written, skill)
    if (path === null || path.startsWith('..') || ['', '.', SKILL_FILE.toLowerCase()].includes(path.toLowerCase()))
      return null
    const isLink = context === 'link'
    const found = exact.get(path)
    const omission = found && skill.belonging.leftOut.get(found)
    if ((omission === 'cases' || omission === 'export') && TELLS_TO_USE.test(before) && !isLink) {
      const message = `${found} is left out of the agent’s copy, since it ${omission === 'cases' ? 'holds test cases' : 'is a record that Skillwalk wrote'}.`
      return {
        severity: 'warning',
        message,
        remedy: 'Put what the agent needs of it in a file of its own, in assets/.',
      }
    }
    if (found === path || (found && !isLink)) return null
    if (found)
      return {
        severity: 'warning',
        message: `The link to ${written} leads nowhere: the file is at ${found}.`,
        remedy: `Link to \`${found}\`.`,
        mend: () => relink(skill, written, found),
      }
    // A link that is not followed has a finding of its own, and installed packages are not listed.
    if (skill.badLinks.some((link) => `${path}/`.startsWith(`${link.path}/`)) || path.includes('node_modules/'))
      return null

    const isUsed = TELLS_TO_USE.test(before)
    const isAside = !isLink && (EXAMPLE.test(before) || ANOTHERS.test(before) || (!isUsed && OUTPUT.test(before)))
    const other = anyCase.get(path.toLowerCase())
    // A bare `README.md` may well be the user's, unless the text says to read it.
    if (other && !isAside && (isLink || isUsed || path.includes('/') || other === path.toLowerCase())) {
      const message = `${written} differs in letter case from the file, ${other}. It will not be found on Linux.`
      return {
        severity: isLink || isUsed || path.includes('/') ? 'error' : 'warning',
        message,
        remedy: `Write \`${other}\`, or rename the file.`,
        // A bare `readme.md` that nothing says to read may be the user's.
        mend: () => (isLink || isUsed || path.includes('/') ? correctCase(skill, written, path, other) : undefined),
      }
    }
    if (isAside || other || (!isLink && !path.includes('/')) || PLACEHOLDER.test(path)) return null

    const sameStem = stems.get(stemOf(path))
    const message = `${written} is not in the skill.`
    const remedy = sameStem ? `Did you mean \`${sameStem}\`?` : 'Add the file, or correct or remove the reference.'
    const hasFolder = skill.folders.includes(path.split('/')[0] ?? '')
    // With no extension it is as often a sample. A linked SKILL.md may mean a file beside its target.
    const isSure =
      /\.\w+$/.test(path) &&
      (hasFolder || CONVENTIONAL.test(path) || !showsSample(before)) &&
      !skill.files.some((file) => file.path === skill.mainFile && file.isLink)
    if (isLink) return /[./]/.test(path) ? { severity: isSure ? 'error' : 'warning', message, remedy } : null

    // Most paths in prose and code are the user's files or outputs. Only one with evidence behind it is reported.
    const isEvident = context === 'block' ? isUsed && hasFolder : hasFolder || isUsed
    const isBundled =
      (CONVENTIONAL.test(path) && isEvident) || (sameStem && skill.folders.includes(posix.dirname(path)))
    return isBundled ? { severity: 'warning', message, remedy } : null
  }
}

export const references: Rule = {
  id: 'references',
  check(skill) {
    const faultOf = faultFinder(skill)
    const reports = new Map<string, Fault & Pick<Report, 'line'>>()
    for (const mention of skill.mentions(faultOf)) {
      const fault = faultOf(mention)
      const known = reports.get(mention.path)
      if (fault && (!known || (known.severity !== 'error' && fault.severity === 'error')))
        reports.set(mention.path, { ...fault, line: mention.line })
    }
    return [...reports.values()].map(({ mend, ...report }) => ({ ...report, fix: mend?.() }))
  },
}
