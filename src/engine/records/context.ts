import { basename, join } from 'node:path'
import type { RecordFormat } from '../../domain/contract/calls'
import type { Release } from '../../domain/gate/release'
import type { Environment } from '../process/environment'
import type { Inspection } from '../checks/inspect'
import { readText } from '../files/text'

/** What a record takes from the skill on disk. */
export interface OnDisk {
  readonly release: Release | null
  /** Its manual_cases.md, with the case that stands on each line. */
  readonly checklist: { readonly text: string; readonly cases: readonly (readonly [line: number, id: string])[] } | null
}

export interface RecordContext extends OnDisk {
  /** The variables whose values are masked, beside all that looks like a key. Null masks nothing. */
  readonly masksFor: Environment | null
}

export const NO_SKILL: OnDisk = { release: null, checklist: null }

export async function contextOf(
  format: RecordFormat,
  { skill }: Inspection,
  load: () => Promise<Release>,
): Promise<OnDisk> {
  if (!['html', 'md', 'checklist'].includes(format)) return NO_SKILL
  const places = skill.cases.flatMap(({ id, source, also = [] }) =>
    [source ?? [], ...also].flat().map((at) => ({ ...at, id })),
  )
  const file = places.find((at) => /^manual[_-]cases\.md$/i.test(basename(at.file)))?.file
  const cases = places.filter((at) => at.file === file).map(({ line, id }) => [line, id] as const)
  return { release: await load(), checklist: file ? { text: readText(join(skill.folder, file)), cases } : null }
}
