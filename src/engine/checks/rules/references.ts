import { existsSync } from 'node:fs'
import { basename, join, posix } from 'node:path'
import { phrase, problem } from '../../../messages/phrase'
import { SKILL_FILE } from '../../skills/discovery'
import {
  absentFolders,
  CONVENTIONAL,
  EXAMPLE,
  isMadeLater,
  mayBeMissing,
  needOf,
  OUTPUT,
  TELLS_TO_USE,
} from '../absence'
import type { Mend } from '../fixes/edits'
import { correctCase, relink } from '../fixes/paths'
import type { Mention } from '../mentions'
import { linkedFrom, pathInSkill, PLACEHOLDER, shippedIn } from '../resolve'
import type { Report, Rule, Subject } from '../rule'

/** `mend` is lazy, because the same test first runs on every rough mention. */
type Fault = Omit<Report, 'line'> & {
  readonly mend?: () => Mend | undefined
  /** The path that the skill lacks. */
  readonly absent?: string
  /** It is a fault only if the words around it say so. */
  readonly isDoubtful?: boolean
}

/** A blank skill to copy, whose links are all samples. */
const BLANK_SKILL = /^_?(skill[_-])?template([_-]skill)?$/i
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

  return (mention) => {
    const { path: written, context, before } = mention
    const path = pathInSkill(written, skill)
    if (path === null || path.startsWith('..') || ['', '.', SKILL_FILE.toLowerCase()].includes(path.toLowerCase()))
      return null
    const isLink = context === 'link'
    const found = exact.get(path)
    const omission = found && skill.belonging.leftOut.get(found)
    if (
      (omission === 'cases' || omission === 'export') &&
      TELLS_TO_USE.test(before) &&
      !isLink &&
      !/\bsee\W*$/i.test(before)
    ) {
      return { severity: 'warning', ...problem('finding.references.left-out', { path: found, omission }) }
    }
    if (found === path || (found && !isLink)) return null
    if (found)
      return {
        severity: 'warning',
        ...problem('finding.references.misplaced', { path: written, target: found }),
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
      return {
        severity: isLink || isUsed || path.includes('/') ? 'error' : 'warning',
        ...problem('finding.references.letter-case', { path: written, file: other }),
        // A bare `readme.md` that nothing says to read may be the user's.
        mend: () => (isLink || isUsed || path.includes('/') ? correctCase(skill, written, path, other) : undefined),
      }
    }
    if (isAside || other || (!isLink && !path.includes('/')) || PLACEHOLDER.test(path)) return null

    // A hidden folder is a project's.
    if (/^\.[^/]+\//.test(path) || BLANK_SKILL.test(basename(skill.folder))) return null

    const sameStem = stems.get(stemOf(path))
    const message = phrase('finding.references.missing', { path: written })
    const remedy = sameStem
      ? phrase('finding.did-you-mean', { meant: sameStem })
      : phrase('finding.references.missing.remedy')
    const hasFolder = skill.folders.includes(path.split('/')[0] ?? '')
    // With no extension it is as often a sample.
    const isSure = /\.\w+$/.test(path) && (hasFolder || CONVENTIONAL.test(path) || !showsSample(before))
    const fault = { severity: 'warning', message, remedy, absent: path } as const
    if (isLink) return /[./]/.test(path) ? { ...fault, severity: isSure ? 'error' : 'warning' } : null
    if (sameStem && skill.folders.includes(posix.dirname(path)) && !sameStem.startsWith(path)) return fault
    return mayBeMissing(path, mention, skill) ? { ...fault, isDoubtful: true } : null
  }
}

/** One finding for all the files that a linked SKILL.md has left behind. */
function leftBehind([first, ...more]: readonly (Fault & Pick<Report, 'line'>)[]): Report[] {
  if (!first) return []
  return [
    {
      severity: 'warning',
      line: first.line,
      ...problem('finding.references.left-behind', { path: first.absent, more: more.length }),
    },
  ]
}

export const references: Rule = {
  id: 'references',
  check(skill) {
    const faultOf = faultFinder(skill)
    const faults = new Map<string, Fault & Pick<Report, 'line'>>()
    for (const mention of skill.mentions(faultOf)) {
      const fault = faultOf(mention)
      const known = faults.get(mention.path)
      const isSurer = known?.isDoubtful
        ? !fault?.isDoubtful
        : known?.severity !== 'error' && fault?.severity === 'error'
      if (fault && (!known || isSurer)) faults.set(mention.path, { ...fault, line: mention.line })
    }
    const target = linkedFrom(skill)
    const isBehind = ({ absent }: Fault): boolean => Boolean(target && absent && existsSync(join(target, absent)))
    const reports = [...faults].flatMap(([written, fault]): Report[] => {
      const { severity, message, remedy, mend, absent = '', isDoubtful } = fault
      if (isBehind(fault) || (absent && isMadeLater(absent, skill))) return []
      const place = isDoubtful
        ? needOf(
            absent,
            skill.mentions(({ path }) => path === written),
            skill,
          )
        : fault
      return place ? [{ severity, line: place.line, message, remedy, fix: mend?.() }] : []
    })
    return [...reports, ...leftBehind([...faults.values()].filter(isBehind)), ...absentFolders(skill)]
  },
}
