import { randomUUID } from 'node:crypto'
import type { Fit } from '../../domain/contract'
import { slashed } from '../paths'
import { skillsFitting } from '../skills/identity'
import type { Db } from '../store/database'
import type { Incoming } from '../store/merge'
import { skillOfRun } from '../store/runs'

export class Ambiguous extends Error {
  constructor(
    readonly skillName: string,
    readonly fits: readonly Fit[],
  ) {
    super()
  }
}

/** The id of one skill, or of each skill in a library by its path there. */
export type Into = string | Readonly<Record<string, string>> | null

/** Which skill each record of one import joins. */
export class Homes {
  /** By path in a library's record. Two paths are two skills, however alike they are. */
  private readonly placed: Map<string, string>

  constructor(
    private readonly db: Db,
    private readonly into: Into,
  ) {
    this.placed = new Map(typeof into === 'string' ? [] : Object.entries(into ?? {}))
  }

  /** The skill that has one of its runs already, or else its revision, or else its name. Null if it has nothing to go by. */
  of({ skillName, runs, signOffs, deletions }: Incoming, path: string | null): string | null {
    const { db, into, placed } = this
    if (typeof into === 'string') return into
    const known = path === null ? undefined : placed.get(path)
    const stored = known ?? runs.map(({ run }) => skillOfRun(db, run.id)).find(Boolean)
    if (stored) return stored
    const [first] = [...runs.map(({ run }) => run), ...signOffs, ...deletions.map(({ run }) => run)]
    if (!first) return null
    const fits = this.narrowed(skillsFitting(db, skillName, first.revision), path)
    if (fits.length > 1) throw new Ambiguous(skillName, fits)
    const id = fits[0]?.skillId ?? randomUUID()
    if (path !== null) placed.set(path, id)
    return id
  }

  private narrowed(fits: readonly Fit[], path: string | null): readonly Fit[] {
    if (path === null) return fits
    const there = fits.filter(({ folders }) => folders.some((folder) => slashed(folder).endsWith(`/${path}`)))
    if (there.length > 0) return there
    // A skill that `into` lists may have moved within the library since the export.
    const taken = new Set(this.into ? [] : this.placed.values())
    return fits.filter(({ skillId }) => !taken.has(skillId))
  }
}
