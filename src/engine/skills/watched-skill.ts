import { watch, type FSWatcher } from 'chokidar'
import { basename } from 'node:path'
import { LIMITS } from '../../domain/limits'
import { NEVER_ENTERED } from './files'
import type { Inspection } from './inspect'

/** Editors save in several steps. */
const SETTLE_MS = 80

/** The open skill, inspected again after every save. */
export class WatchedSkill {
  private readonly watcher: FSWatcher
  private timer: NodeJS.Timeout | undefined
  private latest: Promise<unknown> = Promise.resolve()

  constructor(
    public inspection: Inspection,
    private readonly inspect: () => Promise<Inspection>,
    private readonly onInspected: () => void,
    onError: (error: unknown) => void,
  ) {
    const { folder } = inspection.skill
    const settle = (): void => {
      clearTimeout(this.timer)
      this.timer = setTimeout(() => void this.refresh().catch(onError), SETTLE_MS)
    }
    this.watcher = watch(folder, {
      ignoreInitial: true,
      followSymlinks: false,
      ignorePermissionErrors: true,
      depth: LIMITS.folderDepth,
      ignored: (path) => path !== folder && NEVER_ENTERED.has(basename(path)),
    })
    // `ready` covers a save made between the first inspection and the start of watching.
    this.watcher.on('all', settle).on('ready', settle).on('error', onError)
  }

  /** Inspections run in order, so a slow one never replaces a newer one. */
  refresh(): Promise<Inspection> {
    const next = this.latest.then(async () => {
      this.inspection = await this.inspect()
      this.onInspected()
      return this.inspection
    })
    this.latest = next.catch(() => undefined)
    return next
  }

  async close(): Promise<void> {
    await this.watcher.close()
    clearTimeout(this.timer)
    await this.latest
  }
}
