import { basename, join } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { Library, LibraryRow } from '../../domain/model/library'
import { bySeverity, countBySeverity, type Finding, type OpenSkill } from '../../domain/model/skill'
import { clip } from '../../domain/model/words'
import { APP_FOLDER, pathFrom } from '../paths'
import type { CheckedSkill } from './library'
import type { LibraryJob, LibraryMessage } from './library-worker'

/** A library being checked in a thread of its own, so that it never delays a keystroke in the terminal. */
export class OpenLibrary {
  private readonly worker: Worker
  private readonly checked = new Map<string, Omit<CheckedSkill, 'loadings'>>()
  private compared: ReadonlyMap<string, Finding[]> = new Map()
  private isChecking = true

  constructor(
    readonly folder: string,
    private readonly job: LibraryJob,
    onChange: () => void,
    onError: (error: unknown) => void,
  ) {
    this.worker = new Worker(join(APP_FOLDER, 'out', 'main', 'library-worker.js'), { workerData: job })
    this.worker.on('message', (message: LibraryMessage) => {
      if ('checked' in message) this.checked.set(message.checked.folder, message.checked)
      else [this.compared, this.isChecking] = [message.compared, false]
      onChange()
    })
    this.worker.on('error', onError).on('exit', () => {
      this.isChecking = false
      onChange()
    })
  }

  has(folder: string): boolean {
    return this.job.folders.includes(folder)
  }

  /** The tester has edited this skill. It is not compared with its neighbours again. */
  update({ folder, name, findings, cases, scripts }: Omit<OpenSkill, 'trusted' | 'undoable'>): void {
    const before = this.checked.get(folder)
    if (before) this.checked.set(folder, { ...before, name, findings, cases: cases.length, scripts: scripts.length })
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
      rows: this.job.folders.map((folder) => this.rowOf(folder)),
    }
  }

  async close(): Promise<void> {
    await this.worker.removeAllListeners('exit').terminate()
  }
}
