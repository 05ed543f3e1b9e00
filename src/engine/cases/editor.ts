import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Wording } from '../../domain/model/phrase'
import { refusal } from '../../messages/problem'
import { replaceFile, rewriteText } from '../files/text'
import { Edit } from './edit'

/** A file's bytes, or null where there is no file. */
type Content = Buffer | null

interface Step {
  readonly label: Wording
  readonly files: readonly { readonly path: string; readonly before: Content; readonly after: Content }[]
}

const UNDONE_AT_MOST = 50

const contentOf = (path: string): Content => (existsSync(path) ? readFileSync(path) : null)
const isSame = (a: Content, b: Content): boolean => (a && b ? a.equals(b) : a === b)

/** An empty case folder would be an error to the tool that reads it. */
function remove(path: string, root: string): void {
  rmSync(path, { force: true })
  for (let folder = dirname(path); folder !== root && readdirSync(folder).length === 0; folder = dirname(folder))
    rmdirSync(folder)
}

/** Writes edits to one skill's case files, and takes them back. */
export class CaseEditor {
  private readonly steps: Step[] = []

  constructor(private readonly folder: string) {}

  /** What Undo would take back. */
  get lastLabel(): Wording | null {
    return this.steps.at(-1)?.label ?? null
  }

  private restore(files: Step['files']): void {
    for (const { path, before } of files) {
      if (before) replaceFile(join(this.folder, path), before)
      else remove(join(this.folder, path), this.folder)
    }
  }

  /** All of the edit is written, or none. */
  apply(skillName: string, label: Wording, make: (edit: Edit) => void): void {
    const edit = new Edit(this.folder, skillName)
    make(edit)
    // A large file takes a moment to read, in which an editor may have saved it.
    const changed = [...edit.files.changes.keys()].find((path) => edit.files.hasChangedOnDisk(path))
    if (changed) throw refusal('case-edit.file-changed', { file: changed })
    const files: Step['files'][number][] = []
    try {
      // What is added goes first, so that a case which moves is never in neither file.
      for (const [path, text] of [...edit.files.changes].reverse()) {
        const absolute = join(this.folder, path)
        const before = contentOf(absolute)
        if (text === null) remove(absolute, this.folder)
        else rewriteText(absolute, text)
        files.push({ path, before, after: contentOf(absolute) })
      }
    } catch (error) {
      this.restore(files)
      throw error
    }
    if (files.length > 0) this.steps.push({ label, files })
    this.steps.splice(0, this.steps.length - UNDONE_AT_MOST)
  }

  undo(): void {
    const files = this.steps.at(-1)?.files ?? []
    const changed = files.find(({ path, after }) => !isSame(contentOf(join(this.folder, path)), after))
    if (changed) {
      throw refusal('case-edit.cannot-undo', { file: changed.path })
    }
    this.restore(files)
    this.steps.pop()
  }
}
