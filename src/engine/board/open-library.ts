import { dirname, join } from 'node:path'
import { setImmediate as breathe } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import type { KeptRow, Library } from '../../domain/model/library'
import type { Finding } from '../../domain/model/skill'
import { readingOnce } from '../files/read-once'
import { APP_FOLDER } from '../paths'
import type { Db } from '../store/database'
import { trustedFolders } from '../store/folders'
import { blankRow, libraryRows, type StampedRow } from './kept-rows'
import type { LibraryJob, LibraryMessage, LibraryOrder } from './library-worker'
import { stampOf } from './stamp'

/** The disk is looked at, not watched: a watcher needs a handle for each folder, and on Windows that blocks a rename. */
const SHORTEST_REST_MS = 700
/** So the looks take a tenth of a core at most, however large the library. */
const REST_FOR_WORK = 9
const BETWEEN_BREATHS = 250

interface Holder {
  /** It follows the disk and the store for as long as this is so. */
  isShown(): boolean
  onChange(): void
  /** The change that the tester is waiting for when a library opens. */
  onConfirmed(): void
  onError(error: unknown): void
}

/** A library's board, which is worked out in a thread of its own, so that it never delays a keystroke in the terminal. */
export class OpenLibrary {
  readonly folder: string
  private readonly worker: Promise<Worker>
  private readonly ended: Promise<unknown>
  private readonly rows: Map<string, KeptRow>
  private folders: readonly string[]
  private compared: ReadonlyMap<string, Finding[]> | null = null
  /** No row is current until a look of this round has seen that it is. */
  private round = 0
  private seen: { readonly round: number; readonly doubted: Set<string> } | null = null
  private hasEnded = false
  private isClosed = false
  private timer: NodeJS.Timeout | undefined

  constructor(
    private readonly db: Db,
    job: Omit<LibraryJob, 'dataFolder'>,
    private readonly holder: Holder,
  ) {
    this.folder = job.root
    this.folders = job.folders
    const kept = libraryRows(db, job.root)
    this.rows = new Map(kept.map(({ seen, ...row }) => [row.folder, row]))
    this.worker = this.confirm(kept)
      .catch((error: unknown) => holder.onError(error))
      .then(() => this.start(job))
    this.ended = this.worker
      .then((worker) => new Promise((resolve) => worker.on('exit', resolve)))
      .then(() => {
        // Nothing follows the disk any more.
        ;[this.hasEnded, this.seen] = [true, null]
        holder.onChange()
      })
  }

  /** Finds which kept rows still hold. The thread would take longer to load than this does, and no terminal is open yet. */
  private async confirm(kept: readonly StampedRow[]): Promise<void> {
    const { db, folders, holder } = this
    const doubted = new Set(folders)
    const due = kept.filter(({ folder }) => doubted.has(folder))
    for (let at = 0; at < due.length; at += BETWEEN_BREATHS) {
      await breathe()
      if (this.isClosed || !holder.isShown()) return
      await readingOnce(() => {
        for (const { folder, seen } of due.slice(at, at + BETWEEN_BREATHS))
          if (seen && stampOf(db, folder, seen.known, folders) === seen.stamp) doubted.delete(folder)
        return Promise.resolve()
      })
    }
    this.seen = { round: 0, doubted }
    holder.onConfirmed()
  }

  private start(job: Omit<LibraryJob, 'dataFolder'>): Worker {
    const workerData: LibraryJob = { ...job, dataFolder: dirname(this.db.name) }
    return new Worker(join(APP_FOLDER, 'out', 'main', 'library-worker.js'), { workerData })
      .on('message', (message: LibraryMessage) => this.isClosed || this.hear(message))
      .on('error', (error) => this.holder.onError(error))
  }

  private hear(message: LibraryMessage): void {
    if ('lookedFor' in message) {
      clearTimeout(this.timer)
      const rest = Math.max(SHORTEST_REST_MS, message.lookedFor * REST_FOR_WORK)
      this.timer = setTimeout(() => this.holder.isShown() && this.look(), rest).unref()
      return
    }
    if ('compared' in message) this.compared = message.compared
    else if ('folders' in message) {
      this.folders = message.folders
      this.seen = { round: message.round, doubted: new Set(message.doubted) }
    } else {
      for (const row of message.rows) {
        this.rows.set(row.folder, row)
        this.seen?.doubted.delete(row.folder)
      }
    }
    this.holder.onChange()
  }

  has(folder: string): boolean {
    return this.folders.includes(folder)
  }

  private order(order: LibraryOrder): void {
    void this.worker.then((worker) => worker.postMessage(order))
  }

  look(): void {
    this.order(this.round)
  }

  /** After a time in which nobody looked. */
  doubtAll(): void {
    this.order(++this.round)
  }

  /** What comparing it with its neighbours found. */
  findingsOf(folder: string): readonly Finding[] {
    return this.compared?.get(folder) ?? []
  }

  get state(): Library {
    const trusted = trustedFolders(this.db)
    const doubted = this.seen?.round === this.round ? this.seen.doubted : null
    return {
      folder: this.folder,
      isChecking: !this.hasEnded && (!this.compared || doubted?.size !== 0),
      rows: this.folders.map((folder) => ({
        ...(this.rows.get(folder) ?? blankRow(this.folder, folder)),
        isCurrent: doubted !== null && !doubted.has(folder),
        isTrusted: trusted.has(folder),
      })),
    }
  }

  /** The thread is asked to end: one that is terminated inside a query can take the process with it. */
  async close(): Promise<void> {
    clearTimeout(this.timer)
    this.isClosed = true
    this.order('close')
    await this.ended
  }
}
