import type { Loading } from '../../domain/model/loading'
import type { Admission } from '../../domain/model/place'
import type { Finding, Omitted } from '../../domain/model/skill'
import { loadingsOf } from '../agents/loading'
import { readingOnce } from '../files/read-once'
import { listLeftOut } from '../skills/belonging'
import { textField } from '../skills/front-matter'
import { checkFolder, type CheckContext } from '.'
import type { Member } from './collection'
import { admissionsOf } from './places'
import { lineOfField, type Subject } from './rule'

/** Enough to keep this thread and the Python parser both busy, and few enough to hold in memory. */
const AT_ONCE = 32
const SPREAD = 12

/** What is kept of a checked skill. Its files' text is let go. */
export interface CheckedSkill {
  readonly folder: string
  readonly name: string
  readonly findings: readonly Finding[]
  readonly loadings: readonly Loading[]
  readonly places: readonly Admission[]
  readonly leftOut: readonly Omitted[]
  readonly cases: number
  readonly scripts: number
  readonly member: Member | null
}

export function memberOf(subject: Subject): Member {
  const { folder, name, repository, settings } = subject
  return {
    ...{ folder, name, repository, rules: settings.rules },
    description: textField(subject.text, 'description') ?? '',
    lines: { name: lineOfField(subject, 'name'), description: lineOfField(subject, 'description') },
  }
}

async function checkOne(folder: string, context: CheckContext): Promise<CheckedSkill> {
  const { name, findings, subject } = await checkFolder(folder, context)
  const member = subject && memberOf(subject)
  const loadings = subject ? loadingsOf(subject) : []
  // A slice of a string keeps the whole file alive. A clone does not.
  return structuredClone({
    folder,
    name,
    findings,
    loadings,
    places: subject ? admissionsOf(subject) : [],
    member,
    leftOut: subject ? listLeftOut(subject.belonging) : [],
    cases: subject?.cases.cases.length ?? 0,
    scripts: subject?.scripts.length ?? 0,
  })
}

/** Checks each skill alone. `checkCollection` compares them afterwards. */
export async function checkEach(
  folders: readonly string[],
  context: CheckContext,
  onChecked: (skill: CheckedSkill) => void,
): Promise<void> {
  // Neighbours are alike, so a run of skills full of Python would leave this thread idle. Striding mixes them.
  const stride = Math.ceil(folders.length / SPREAD)
  const queue = folders
    .map((folder, index) => ({ folder, turn: index % stride }))
    .sort((a, b) => a.turn - b.turn)
    .values()
  const work = async (): Promise<void> => {
    for (const { folder } of queue) onChecked(await checkOne(folder, context))
  }
  await readingOnce(() => Promise.all(Array.from({ length: AT_ONCE }, work)))
}
