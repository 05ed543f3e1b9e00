import { relative } from 'node:path'
import { groupBy } from '../../domain/model/group'
import type { Problem } from '../../domain/model/problem'
import type { Finding } from '../../domain/model/skill'
import { problem } from '../../messages/phrase'
import type { SkillSettings } from '../skills/settings'
import { tuned } from '.'
import { clashOf, namesakeAt, type Clash } from './namesakes'

/** What the rules about a whole library need of each skill. */
export interface Member extends Pick<SkillSettings, 'rules'> {
  readonly folder: string
  /** Skills are compared within one repository. */
  readonly repository: string | null
  readonly name: string
  readonly description: string
  readonly lines: Readonly<Record<'name' | 'description', number>>
}

const SHARED_TERMS = 0.6
const FEWEST_TERMS = 5
/** Keeps the cost linear in a library of near-copies. */
const MOST_COMPARED = 40
const SETS_LIMITS = /\bnot (use|for)\b|不要?[适適]?用[于於]/i
// Not translated: words that are matched in descriptions.
const COMMON = new Set(
  'the and for use when this that with user users skill from are asks any into you your its can'.split(' '),
)

/** Words, and pairs of Chinese characters, which have no spaces between words. */
export function termsOf(description: string): Set<string> {
  const words = description.toLowerCase().match(/[a-z][a-z\d#+]+|\p{sc=Han}+/gu) ?? []
  const pairs = (run: string): string[] => [...run].slice(1).map((second, i) => run[i] + second)
  return new Set(
    words.flatMap((word) => (/^[a-z]/.test(word) ? (COMMON.has(word) ? [] : [word.replace(/s$/, '')]) : pairs(word))),
  )
}

interface Described {
  readonly member: Member
  readonly terms: ReadonlySet<string>
}

/** As in `plot3d`, which a description calls “3D plots”. */
const ENDING = /(?<=[a-z])\d[a-z]\b/g

/** Its name has a word that its description repeats, and the other's lacks. */
function hasOwnSubject(one: Described, other: Described): boolean {
  // `sqlserver` is “SQL Server” there.
  const says = ({ member, terms }: Described, word: string): boolean =>
    terms.has(word) ||
    ((word.length > 5 || /^\d/.test(word)) && member.description.toLowerCase().replace(/[ .-]/g, '').includes(word))
  const words = [...termsOf(one.member.name), ...(one.member.name.match(ENDING) ?? [])]
  return words.some((word) => says(one, word) && !says(other, word))
}

/** In a family such as `java-docs` and `csharp-docs`, the one word that differs is enough to choose by. */
function areToldApart(one: Described, other: Described): boolean {
  const own = [hasOwnSubject(one, other), hasOwnSubject(other, one)]
  const stemsOf = ({ member }: Described): Set<string> => termsOf(member.name.replace(ENDING, ''))
  const words = stemsOf(other)
  const isFamily = [...stemsOf(one)].some((word) => words.has(word))
  const setsLimits = [one, other].every(({ member }) => SETS_LIMITS.test(member.description))
  return isFamily ? own.includes(true) || setsLimits : !own.includes(false)
}

function rivals(members: readonly Member[]): Map<Member, { rival: Member; share: number }> {
  const entries = members
    .map((member) => ({ member, terms: termsOf(member.description) }))
    .filter(({ terms }) => terms.size >= FEWEST_TERMS)
  const counts = new Map<string, number>()
  for (const { terms } of entries) for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1)
  const byTerm = new Map<string, typeof entries>()
  const found = new Map<Member, { rival: Member; share: number }>()
  const note = (member: Member, rival: Member, share: number): unknown =>
    share > (found.get(member)?.share ?? 0) && found.set(member, { rival, share })

  for (const entry of entries) {
    // Two sets that overlap this much must share one of each other's rarest terms.
    const rarest = [...entry.terms]
      .sort((a, b) => (counts.get(a) ?? 0) - (counts.get(b) ?? 0) || (a < b ? -1 : 1))
      .slice(0, Math.floor(entry.terms.size * (1 - SHARED_TERMS)) + 1)
    for (const other of new Set(rarest.flatMap((term) => byTerm.get(term)?.slice(-MOST_COMPARED) ?? []))) {
      const [fewer, more] = [Math.min(entry.terms.size, other.terms.size), Math.max(entry.terms.size, other.terms.size)]
      if (fewer / more < SHARED_TERMS) continue
      let shared = 0
      for (const term of entry.terms) if (other.terms.has(term)) shared++
      const share = shared / (entry.terms.size + other.terms.size - shared)
      if (share < SHARED_TERMS || other.member.name === entry.member.name) continue
      if (areToldApart(entry, other)) continue
      note(entry.member, other.member, share)
      note(other.member, entry.member, share)
    }
    for (const term of rarest) byTerm.set(term, [...(byTerm.get(term)?.slice(-MOST_COMPARED) ?? []), entry])
  }
  return found
}

/** The worst first. */
const CLASHES: readonly { clash: Clash; severity: Finding['severity'] }[] = [
  { clash: 'together', severity: 'warning' },
  { clash: 'plugins', severity: 'note' },
  { clash: 'copy', severity: 'note' },
]

/** The rules `duplicate-name` and `overlap`. Returns their findings by folder. */
export function checkCollection(members: readonly Member[]): Map<string, Finding[]> {
  const findings = new Map<string, Finding[]>()
  const report = (
    member: Member,
    rule: string,
    line: number,
    { message, remedy }: Problem,
    severity: Finding['severity'] = 'warning',
  ): void => {
    const finding = tuned({ rule, severity, file: 'SKILL.md', line, message, remedy, excerpt: '' }, member)
    if (finding) findings.set(member.folder, [...(findings.get(member.folder) ?? []), finding])
  }
  for (const collection of groupBy(members, ({ repository }) => repository).values()) {
    for (const namesakes of groupBy(collection, ({ name }) => name).values()) {
      if (namesakes.length < 2) continue
      const placed = namesakes.map((member) => ({ member, ...namesakeAt(member) }))
      for (const one of placed) {
        const { member } = one
        const [found] = CLASHES.flatMap((kind) => {
          const other = placed.find((each) => clashOf(one, each) === kind.clash)
          return other ? { ...kind, path: relative(member.folder, other.member.folder) } : []
        })
        if (!found) continue
        const clash = problem(`finding.duplicate-name.${found.clash}`, { path: found.path, name: member.name })
        report(member, 'duplicate-name', member.lines.name, clash, found.severity)
      }
    }
    for (const [member, { rival, share }] of rivals(collection)) {
      const overlap = problem('finding.overlap', { percent: Math.round(share * 100), other: rival.name })
      report(member, 'overlap', member.lines.description, overlap)
    }
  }
  return findings
}
