import { basename } from 'node:path'
import type { EngineState } from '../../domain/contract'
import { bySeverity } from '../../domain/model/skill'
import { refusal } from '../../messages/problem'
import { OpenLibrary } from '../board/open-library'
import type { CheckContext } from '../checks'
import { inspectSkill } from '../checks/inspect'
import { WatchedSkill } from '../checks/watched-skill'
import type { Environment } from '../process/environment'
import { Background } from '../scripts/background'
import { learnSkills } from '../secrets/sources'
import { findSkills } from '../skills/discovery'
import { identify } from '../skills/identity'
import type { Db } from '../store/database'
import { isTrusted, rememberFolder, rememberLibrary } from '../store/folders'
import { maskOf } from '../store/masking'
import { zipCopyAt } from '../zips/copy-notes'
import { zipAt } from '../zips/named'
import type { Publisher } from './publisher'

interface Host {
  readonly db: Db
  readonly dataFolder: string
  readonly env: Promise<Environment>
  readonly checks: CheckContext
  readonly publisher: Publisher
  /** Called after a skill has opened. */
  readonly onOpened: (folder: string) => Promise<void>
  /** Ends whatever else is running for the skill that is closing. */
  readonly onClosing: () => Promise<unknown>
  /** The same for the library. */
  readonly onLibraryClosing: () => unknown
  readonly isLibraryRunning: () => boolean
  readonly onError: (error: unknown) => void
}

interface Current {
  readonly skill: WatchedSkill
  readonly background: Background
}

/** Opens and closes folders. At most one library and one skill are open. */
export class OpenFolders {
  private library: OpenLibrary | null = null
  private open: Current | null = null

  constructor(private readonly host: Host) {}

  get current(): Current | null {
    return this.open
  }

  get libraryState(): EngineState['library'] {
    return this.library?.state ?? null
  }

  get skillState(): EngineState['skill'] {
    if (!this.open) return null
    const {
      inspection: { skill },
      undoable,
    } = this.open.skill
    const findings = bySeverity([...skill.findings, ...(this.library?.findingsOf(skill.folder) ?? [])])
    return { ...skill, findings, trusted: isTrusted(this.host.db, skill.folder), undoable: undoable ?? null }
  }

  get zipState(): EngineState['zip'] {
    const folder = this.open?.skill.inspection.skill.folder ?? this.library?.folder
    return folder ? zipCopyAt(folder, this.host.dataFolder) : null
  }

  /** A skill or a library of them, in a folder or a zip. */
  async openFolder(given: string): Promise<void> {
    const zip = zipAt(given)
    const path = zip ? await (await import('../zips/copies')).copyOfZip(zip, this.host.dataFolder) : given
    const { root, skills } = await findSkills(path)
    const [first] = skills
    const only = first && (skills.length === 1 || (first === root && this.library?.has(root))) ? first : null
    // Closing the library would cancel its run.
    if (this.library && this.host.isLibraryRunning() && !(only && this.library.has(only))) {
      if (root === this.library.folder) return this.closeSkill()
      throw refusal('board.still-running', { name: basename(this.library.folder) })
    }
    if (only) return this.openSkill(only)
    if (first === root) {
      // A skill that holds others opens as itself, with their table behind it.
      await this.openSkill(root)
    } else {
      await this.closeSkill()
      rememberLibrary(this.host.db, root, skills.length)
    }
    await this.closeLibrary()
    const job = { root, folders: skills, env: await this.host.env }
    this.library = new OpenLibrary(this.host.db, job, {
      isShown: () => !this.open,
      onChange: () => this.host.publisher.later('library', 'skill'),
      onConfirmed: () => this.host.publisher.soon('library'),
      onError: this.host.onError,
    })
    this.host.publisher.soon('library')
  }

  private async openSkill(folder: string): Promise<void> {
    if (folder === this.open?.skill.inspection.skill.folder) return
    const inspect = (): ReturnType<typeof inspectSkill> => inspectSkill(folder, this.host.checks)
    const inspection = await inspect()
    await this.closeSkill()
    if (!this.library?.has(folder)) await this.closeLibrary()
    rememberFolder(this.host.db, folder, inspection.skill.name)
    learnSkills(maskOf(this.host.db), [folder])
    const background = new Background(
      this.host.db,
      this.host.env,
      () => this.host.publisher.later('scripts', 'scriptAccess', 'requirements'),
      this.host.onError,
    )
    const onInspected = (): void => {
      this.updateBackground()
      this.library?.look()
      if (this.open) identify(this.host.db, this.open.skill.inspection.skill)
      this.host.publisher.soon('home', 'skill', 'scripts')
    }
    this.open = { background, skill: new WatchedSkill(inspection, inspect, onInspected, this.host.onError) }
    onInspected()
    await this.host.onOpened(folder)
  }

  /** After a change to the skill's files or to its trust. */
  updateBackground(): void {
    if (!this.open) return
    const { subject, skill } = this.open.skill.inspection
    this.open.background.update(subject, isTrusted(this.host.db, skill.folder))
  }

  async closeSkill(): Promise<void> {
    const { open } = this
    this.open = null
    await Promise.all([this.host.onClosing(), open?.skill.close(), open?.background.close()])
    if (open) this.library?.doubtAll()
    // Any sooner, a window that still shows the skill would ask about it.
    this.host.publisher.soon('library', 'scripts', 'scriptAccess', 'requirements')
  }

  lookAtLibrary(): void {
    this.library?.look()
    this.host.publisher.soon('library')
  }

  /** After a walkthrough of its skills, each of which has become a more recent folder than the library. */
  async backToLibrary(): Promise<void> {
    await this.closeSkill()
    const { folder, rows } = this.libraryState ?? {}
    if (folder && rows && !this.library?.has(folder)) rememberLibrary(this.host.db, folder, rows.length)
  }

  async closeLibrary(): Promise<void> {
    const { library } = this
    this.library = null
    this.host.publisher.soon('library')
    await Promise.all([library?.close(), this.host.onLibraryClosing()])
  }
}
