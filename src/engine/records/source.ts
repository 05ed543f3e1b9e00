import { basename, join } from 'node:path'
import type { Extent } from '../../domain/contract/calls'
import type { RecordFormat } from '../../domain/contract/record-formats'
import type { Release } from '../../domain/gate/release'
import type { Language } from '../../domain/model/language'
import type { Inspection } from '../checks/inspect'
import { readText } from '../files/text'
import type { Environment } from '../process/environment'
import type { Gathered } from '../release/gathered'
import { rememberedRelease } from '../release/remembered'
import type { Bundle, Depth } from '../store/bundle'
import type { StoredScripts } from '../store/script-results'
import type { Documents } from './documents'

/** What a record takes from the skill on disk. All but the first two are empty once its folder has gone. */
export interface OnDisk {
  readonly skillId: string
  readonly skillName: string
  readonly release: Release | null
  readonly scripts: readonly StoredScripts[]
  /** Its manual_cases.md, with the case on each line. */
  readonly checklist: { readonly text: string; readonly cases: readonly (readonly [line: number, id: string])[] } | null
}

/** A record that is to be made. */
export interface RecordRequest extends OnDisk {
  readonly extent: Extent
  readonly format: RecordFormat
  /** In a library's record, a skill with no runs still shows its release check. */
  readonly mayBeEmpty?: boolean
  /** Defaults to the language of this process. */
  readonly language?: Language | null | undefined
  /** The user's variables, for the secrets in them and their home path. Null masks no more than was stored masked. */
  readonly masksFor: Environment | null
}

/** What a format is written from. `release` is null for a run of an earlier version of the skill. */
export interface Source extends Bundle, Pick<OnDisk, 'release' | 'checklist'> {
  readonly isMasked: boolean
  /** It is the release record, and not one of chosen runs. */
  readonly isRelease: boolean
  /** Only for a format that shows them. */
  readonly documents?: Documents
}

/** What each file or folder in `formats` exports. */
export interface Format {
  readonly depth: Depth
  readonly showsDocuments?: boolean
  readonly render: (source: Source) => string | Generator<Buffer>
}

export function onDiskOf({ skillId, facts }: Gathered, { skill }: Inspection): OnDisk {
  const places = skill.cases.flatMap(({ id, source, also = [] }) =>
    [source ?? [], ...also].flat().map((at) => ({ ...at, id })),
  )
  const file = places.find((at) => /^manual[_-]cases\.md$/i.test(basename(at.file)))?.file
  const cases = places.filter((at) => at.file === file).map(({ line, id }) => [line, id] as const)
  const checklist = file ? { text: readText(join(skill.folder, file)), cases } : null
  return { skillId, skillName: skill.name, scripts: facts.scriptRuns, checklist, release: rememberedRelease(facts) }
}
