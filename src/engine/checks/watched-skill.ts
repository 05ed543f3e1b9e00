import { watch, type FSWatcher } from 'chokidar'
import { join } from 'node:path'
import { LIMITS } from '../../domain/model/limits'
import type { Edit } from '../cases/edit'
import { CaseEditor } from '../cases/editor'
import { pathFrom } from '../paths'
import { unenteredAt } from '../skills/files'
import { settingsPaths } from '../skills/settings'
import { outsidePathsOf } from '../workspaces/outside'
import type { Inspection } from './inspect'
import type { Wording } from '../../domain/model/phrase'

/** Editors save in several steps. */
const SETTLE_MS = 80

/** The open skill, inspected again after every save. */
export class WatchedSkill {
  private readonly watcher: FSWatcher
  private readonly editor: CaseEditor
  private readonly outside = new Set<string>()
  private timer: NodeJS.Timeout | undefined
  private latest: Promise<unknown> = Promise.resolve()

  constructor(
    public inspection: Inspection,
    private readonly inspect: () => Promise<Inspection>,
    private readonly onInspected: () => void,
    onError: (error: unknown) => void,
  ) {
    const { folder } = inspection.skill
    this.editor = new CaseEditor(folder)
    const settle = (): void => {
      clearTimeout(this.timer)
      this.timer = setTimeout(() => void this.refresh().catch(onError), SETTLE_MS)
    }
    this.watcher = watch(folder, {
      ignoreInitial: true,
      followSymlinks: false,
      ignorePermissionErrors: true,
      depth: LIMITS.folderDepth,
      ignored: (path) => path !== folder && unenteredAt(path) !== undefined,
    })
    // `ready` covers a save made between the first inspection and the start of watching.
    this.watcher.on('all', settle).on('ready', settle).on('error', onError)
  }

  /** Inspections run in order, so a slow one never replaces a newer one. */
  refresh(): Promise<Inspection> {
    const next = this.latest.then(async () => {
      this.inspection = await this.inspect()
      this.watchOutside()
      this.onInspected()
      return this.inspection
    })
    this.latest = next.catch(() => undefined)
    return next
  }

  /** Case files, settings, and a manifest with a finding, may lie at the root of the repository. */
  private watchOutside(): void {
    const { skill, subject } = this.inspection
    const settings = subject ? settingsPaths(skill.folder, subject.repository) : []
    const read = [
      ...(subject ? outsidePathsOf(skill.folder, subject.repository, subject.cases) : []),
      ...settings.map((path) => pathFrom(skill.folder, path)),
    ]
    for (const path of [...read, ...skill.findings.map(({ file }) => file)]) {
      if (!/^\.\.(\/|$)/.test(path) || this.outside.has(path) || this.watcher.closed) continue
      this.outside.add(path)
      this.watcher.add(join(skill.folder, path))
    }
  }

  get undoable(): Wording | null {
    return this.editor.lastLabel
  }

  async editCases(label: Wording, make: (edit: Edit) => void): Promise<Inspection> {
    try {
      this.editor.apply(this.inspection.skill.name, label, make)
    } finally {
      // After a refusal too, which may have been for a change that is not on screen yet.
      await this.refresh()
    }
    return this.inspection
  }

  undoCaseEdit(): Promise<Inspection> {
    this.editor.undo()
    return this.refresh()
  }

  async close(): Promise<void> {
    await this.watcher.close()
    clearTimeout(this.timer)
    await this.latest
  }
}
