import { isDeepStrictEqual } from 'node:util'
import type { KeptRow } from '../../domain/model/library'
import { storageFaultOf } from '../../domain/model/problem'
import { bySeverity, countBySeverity, type Finding } from '../../domain/model/skill'
import { clip } from '../../domain/model/words'
import { closeAbandonedAttempts } from '../attempts/recovery'
import type { CheckContext } from '../checks'
import { checkCollection } from '../checks/collection'
import { Parsers } from '../checks/syntax'
import { once, readingOnce } from '../files/read-once'
import type { Environment } from '../process/environment'
import type { Db } from '../store/database'
import { lastReviewed } from '../store/runs'
import { assess, type Assessed } from './assess'
import { blankRow, keepLibraryRows, libraryRows, type StampedRow } from './kept-rows'
import { stampOf } from './stamp'

/** Enough to keep this thread and the Python parser both busy, and few enough to hold in memory. */
const AT_ONCE = 8
/** A long first check is broken off this often, to see whether a skill that is done has changed since. */
const STRETCH_MS = 2000
/** A stamp knows nothing of the machine, such as its Python. So a skill is assessed again at this age. */
const TRUSTED_MS = { ready: 120_000, other: 600_000 }
const OLD_AT_ONCE = 32

export type LibraryNews =
  /** The skills that are there now. The rows of all but the `doubted` ones still hold. */
  | { readonly folders: readonly string[]; readonly doubted: readonly string[]; readonly round: number }
  | { readonly rows: readonly KeptRow[] }
  /** Every skill has been checked, and these findings compare them. */
  | { readonly compared: ReadonlyMap<string, Finding[]> }

/** Keeps a library's rows true to its files and its stored results. */
export class Follower {
  private readonly rows: Map<string, StampedRow>
  /** Since this thread started. Any other row was kept from an earlier time. */
  private readonly assessed = new Map<string, Assessed & { readonly at: number }>()
  private compared: ReadonlyMap<string, Finding[]> | null = null
  private told = { folders: [] as readonly string[], round: -1 }
  private folders: readonly string[] = []
  private isCompared = false
  private isKept = true
  isClosed = false

  constructor(
    private readonly db: Db,
    private readonly root: string,
    private readonly env: Environment,
    private readonly tell: (news: LibraryNews) => void,
  ) {
    this.rows = new Map(libraryRows(db, root).map((row) => [row.folder, row]))
  }

  /** Resolves to the milliseconds that it took to see what had changed, or to null if there is more to do at once. */
  look(folders: readonly string[], round: number): Promise<number | null> {
    return readingOnce(async () => {
      const start = performance.now()
      this.recover()
      const doubted = this.doubtedAmong(folders)
      const lookedFor = performance.now() - start
      const told = { folders, round }
      if (doubted.length > 0 || !isDeepStrictEqual(told, this.told)) this.tell({ ...told, doubted })
      this.told = told
      const unseen = folders.filter((folder) => !this.assessed.has(folder))
      if (doubted.length + unseen.length > 0) this.isCompared = false
      const isDone = await this.assessEach([...new Set([...doubted, ...unseen, ...this.oldAmong(folders)])], doubted)
      if (!isDone) return null
      if (!this.isCompared) this.compare(folders)
      return lookedFor
    })
  }

  /** As `skillwalk gate` does, since a process that was making a run may have been killed. */
  private recover(): void {
    try {
      closeAbandonedAttempts(this.db)
    } catch (error) {
      // The next look tries again.
      if (storageFaultOf(error) !== 'locked') throw error
    }
  }

  private doubtedAmong(folders: readonly string[]): string[] {
    this.folders = folders
    const there = new Set(folders)
    const gone = [...this.rows.keys()].filter((folder) => !there.has(folder))
    for (const known of [this.rows, this.assessed]) for (const folder of gone) known.delete(folder)
    const hasOthers = this.compared !== null && (gone.length > 0 || folders.some((folder) => !this.rows.has(folder)))
    if (gone.length > 0) this.isCompared = this.isKept = false
    return folders.filter((folder) => {
      const seen = this.rows.get(folder)?.seen
      const linksOut = hasOthers && this.assessed.get(folder)?.findings.some(({ rule }) => rule === 'leaves-skill')
      return !seen || linksOut || stampOf(this.db, folder, seen.known, folders) !== seen.stamp
    })
  }

  private oldAmong(folders: readonly string[]): string[] {
    const isOld = (folder: string): boolean => {
      const { at = Infinity, release, isUndecided } = this.assessed.get(folder) ?? {}
      return performance.now() - at > TRUSTED_MS[release?.blockers === 0 || isUndecided ? 'ready' : 'other']
    }
    return folders.filter(isOld).slice(0, OLD_AT_ONCE)
  }

  /** False if some are left. */
  private async assessEach(due: string[], doubted: readonly string[]): Promise<boolean> {
    const parsers = new Parsers(Promise.resolve(this.env))
    const context: CheckContext = { parsers, reviewed: () => once('reviewed', () => lastReviewed(this.db)) }
    const until = performance.now() + STRETCH_MS
    const work = async (): Promise<void> => {
      for (let folder; !this.isClosed && performance.now() < until && (folder = due.shift());)
        await this.assessOne(folder, context, doubted.includes(folder))
    }
    await Promise.all(Array.from({ length: AT_ONCE }, work)).finally(() => parsers.close())
    return due.length === 0
  }

  private async assessOne(folder: string, context: CheckContext, isDoubted: boolean): Promise<void> {
    const before = this.rows.get(folder)
    // Stamped before it is read, so that an edit meanwhile shows at the next look.
    let stamp = stampOf(this.db, folder, before?.seen?.known, this.folders)
    let skill = await assess(this.db, folder, context)
    // Assessing digests its runs, and may learn of more files. Both change the stamp, though only once.
    const after = stampOf(this.db, folder, skill.known, this.folders)
    if (after !== stamp) [stamp, skill] = [after, await assess(this.db, folder, context)]
    this.assessed.set(folder, { ...skill, at: performance.now() })
    // A kept row's counts include the findings that compare skills, which are not known again yet.
    const checked = (!isDoubted && !this.compared && before?.checked) || this.checkedOf(folder, skill)
    const row = { ...blankRow(this.root, folder), checked, release: skill.release }
    const stamped = { ...row, seen: { stamp, known: skill.known } }
    if (!isDoubted && JSON.stringify(stamped) === JSON.stringify(before)) return
    this.rows.set(folder, stamped)
    this.isKept = false
    this.tell({ rows: [row] })
  }

  private checkedOf(folder: string, { known, member, findings: own, cases, scripts }: Assessed): KeptRow['checked'] {
    const findings = bySeverity([...own, ...(this.compared?.get(folder) ?? [])])
    const [first] = findings
    return {
      ...{ name: known.name, description: clip(member?.description ?? '', 200), cases, scripts },
      counts: countBySeverity(findings),
      worst: first && first.severity !== 'note' ? first.message : '',
    }
  }

  private compare(folders: readonly string[]): void {
    const isFirst = this.compared === null
    this.compared = checkCollection(folders.flatMap((folder) => this.assessed.get(folder)?.member ?? []))
    this.isCompared = true
    const rows = [...this.assessed].flatMap(([folder, skill]) => {
      const [row, checked] = [this.rows.get(folder), this.checkedOf(folder, skill)]
      return row && JSON.stringify(row.checked) !== JSON.stringify(checked) ? [{ ...row, checked }] : []
    })
    for (const row of rows) this.rows.set(row.folder, row)
    if (rows.length > 0) this.isKept = false
    this.tell({ rows: rows.map(({ seen, ...row }) => row) })
    this.tell({ compared: this.compared })
    if (isFirst) this.keep()
  }

  /** A row that is lost costs only time: the one before it no longer fits its stamp. */
  keep(): void {
    if (!this.isKept) keepLibraryRows(this.db, this.root, [...this.rows.values()])
    this.isKept = true
  }
}
