import { basename, join } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { Library, LibraryRow } from '../../domain/model/library'
import { bySeverity, countBySeverity, type Finding } from '../../domain/model/skill'
import { clip } from '../../domain/model/words'
import { APP_FOLDER, pathFrom } from '../paths'
import type { CheckedSkill } from './library'
import type { LibraryJob, LibraryLook, LibraryMessage } from './library-worker'

/** The disk is looked at, not watched: a watcher needs a handle for each folder, and on Windows that blocks a rename. */
const SHORTEST_REST_MS = 700
/** So the looks take a tenth of a core at most, however large the library. */
const REST_FOR_WORK = 9

interface Holder {
  /** It follows the disk for as long as this is so. */
  isShown(): boolean
  onChange(): void
  /** Every row is up to date. */
  onChecked(rows: readonly LibraryRow[]): void
  onError(error: unknown): void
}

/** A library being checked in a thread of its own, so that it never delays a keystroke in the terminal. */
export class OpenLibrary {
  readonly folder: string
  private readonly worker: Worker
  private readonly checked = new Map<string, CheckedSkill>()
  private folders: readonly string[]
  private compared: ReadonlyMap<string, Finding[]> = new Map()
  private isChecking = true
  private recalled: ReadonlyMap<string, LibraryRow>
  private timer: NodeJS.Timeout | undefined

  /** `earlier` rows stand in until the first check of all the skills has ended. */
  constructor(job: LibraryJob, earlier: readonly LibraryRow[], holder: Holder) {
    this.recalled = new Map(earlier.map((row) => [row.folder, row]))
    this.folder = job.root
    this.folders = job.folders
    this.worker = new Worker(join(APP_FOLDER, 'out', 'main', 'library-worker.js'), { workerData: job })
    this.worker.on('message', (message: LibraryMessage) => {
      if ('lookedFor' in message) {
        clearTimeout(this.timer)
        const rest = Math.max(SHORTEST_REST_MS, message.lookedFor * REST_FOR_WORK)
        this.timer = setTimeout(() => holder.isShown() && this.look({}), rest).unref()
        return
      }
      if ('checked' in message) this.checked.set(message.checked.folder, message.checked)
      else if ('folders' in message) [this.folders, this.isChecking] = [message.folders, true]
      else {
        this.compared = message.compared
        this.settle()
        holder.onChecked(this.state.rows)
      }
      // While earlier rows stand in, a checked skill changes nothing on screen.
      if (this.recalled.size === 0) holder.onChange()
    })
    this.worker
      .on('error', (error) => holder.onError(error))
      .on('exit', () => {
        this.settle()
        holder.onChange()
      })
  }

  private settle(): void {
    this.isChecking = false
    this.recalled = new Map()
  }

  has(folder: string): boolean {
    return this.folders.includes(folder)
  }

  look(asked: LibraryLook): void {
    this.worker.postMessage(asked)
  }

  /** What comparing it with its neighbours found. */
  findingsOf(folder: string): readonly Finding[] {
    return this.compared.get(folder) ?? []
  }

  private rowOf(folder: string): LibraryRow {
    const path = pathFrom(this.folder, folder) || basename(folder)
    const skill = this.checked.get(folder)
    if (!skill) return { folder, path, checked: null }
    const findings = bySeverity([...skill.findings, ...this.findingsOf(folder)])
    const worst = findings[0]?.severity === 'note' ? '' : (findings[0]?.message ?? '')
    const { name, cases, scripts, member } = skill
    return {
      folder,
      path,
      checked: {
        name,
        cases,
        scripts,
        description: clip(member?.description ?? '', 200),
        counts: countBySeverity(findings),
        worst,
      },
    }
  }

  get state(): Library {
    return {
      folder: this.folder,
      isChecking: this.isChecking,
      isRecalled: this.recalled.size > 0,
      rows: this.folders.map((folder) => this.recalled.get(folder) ?? this.rowOf(folder)),
    }
  }

  async close(): Promise<void> {
    clearTimeout(this.timer)
    await this.worker.removeAllListeners('exit').removeAllListeners('message').terminate()
  }
}
