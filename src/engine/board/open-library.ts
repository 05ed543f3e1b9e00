import { dirname, join } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { KeptRow, Library } from '../../domain/model/library'
import type { Finding } from '../../domain/model/skill'
import { APP_FOLDER } from '../paths'
import type { Db } from '../store/database'
import { trustedFolders } from '../store/folders'
import { blankRow, libraryRows } from './kept-rows'
import type { LibraryJob, LibraryMessage, LibraryOrder } from './library-worker'

/** The disk is looked at, not watched: a watcher needs a handle for each folder, and on Windows that blocks a rename. */
const SHORTEST_REST_MS = 700
/** So the looks take a tenth of a core at most, however large the library. */
const REST_FOR_WORK = 9

interface Holder {
  /** It follows the disk and the store for as long as this is so. */
  isShown(): boolean
  onChange(): void
  onError(error: unknown): void
}

/** A library's board, which is worked out in a thread of its own, so that it never delays a keystroke in the terminal. */
export class OpenLibrary {
  readonly folder: string
  private readonly worker: Worker
  private readonly ended: Promise<unknown>
  private readonly rows: Map<string, KeptRow>
  private folders: readonly string[]
  private compared: ReadonlyMap<string, Finding[]> | null = null
  /** No row is current until a look of this round has seen that it is. */
  private round = 0
  private seen: { readonly round: number; readonly doubted: Set<string> } | null = null
  private hasEnded = false
  private timer: NodeJS.Timeout | undefined

  constructor(
    private readonly db: Db,
    job: Omit<LibraryJob, 'dataFolder'>,
    private readonly holder: Holder,
  ) {
    this.folder = job.root
    this.folders = job.folders
    this.worker = new Worker(join(APP_FOLDER, 'out', 'main', 'library-worker.js'), {
      workerData: { ...job, dataFolder: dirname(db.name) } satisfies LibraryJob,
    })
    this.rows = new Map(libraryRows(db, job.root).map(({ seen, ...row }) => [row.folder, row]))
    this.worker.on('message', (message: LibraryMessage) => this.hear(message))
    this.worker.on('error', (error) => holder.onError(error))
    this.ended = new Promise((resolve) => this.worker.on('exit', resolve)).then(() => {
      // Nothing follows the disk any more.
      ;[this.hasEnded, this.seen] = [true, null]
      holder.onChange()
    })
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
    this.worker.postMessage(order)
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
    this.worker.removeAllListeners('message')
    this.order('close')
    await this.ended
  }
}
