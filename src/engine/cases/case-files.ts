import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { LIMITS } from '../../domain/model/limits'
import { isProblem, messageOf } from '../../domain/model/problem'
import { readBytes, readText } from '../files/text'
import { perhapsCases, withNoCases, type Candidate, type CaseDocument, type CaseFile, type Changes } from './format'
import { formatOf } from './formats'

/** A skill's data may be large, and is not worth parsing without one of these. */
const MAY_HOLD_CASES = /prompt|request|quer(y|ies)|question|task|instruction|trigger|input|触发/i

/** A skill's case files, with any changes that have not been written yet. */
export class CaseFiles {
  readonly changes = new Map<string, string | null>()
  private readonly seen = new Map<string, Buffer>()
  /** By path: the last parse, since an edit asks for it several times. */
  private readonly parsed = new Map<string, { readonly text: string; readonly document: CaseDocument }>()

  constructor(
    readonly folder: string,
    readonly skillName: string | null,
  ) {}

  has(path: string): boolean {
    return this.changes.has(path) ? this.changes.get(path) !== null : existsSync(join(this.folder, path))
  }

  namesIn(path: string): string[] {
    const added = [...this.changes.keys()]
      .filter((each) => posix.dirname(each) === path)
      .map((each) => posix.basename(each))
    const names = new Set([...(this.has(path) ? readdirSync(join(this.folder, path)) : []), ...added])
    return [...names].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
  }

  read(path: string): string {
    const changed = this.changes.get(path)
    if (changed !== undefined) return changed ?? ''
    const absolute = join(this.folder, path)
    // YAML is by far the slowest to parse.
    const limit = /\.ya?ml$/i.test(path) ? LIMITS.textFileBytes : LIMITS.caseFileBytes
    const bytes = this.seen.get(path) ?? readBytes(absolute, limit)
    this.seen.set(path, bytes)
    return readText(absolute, bytes)
  }

  hasChangedOnDisk(path: string): boolean {
    const [absolute, seen] = [join(this.folder, path), this.seen.get(path)]
    return existsSync(absolute) ? !seen?.equals(readFileSync(absolute)) : seen !== undefined
  }

  change(changes: Changes): void {
    for (const [path, text] of Object.entries(changes)) this.changes.set(path, text)
  }

  goBackTo(changes: ReadonlyMap<string, string | null>): void {
    this.changes.clear()
    this.change(Object.fromEntries(changes))
  }

  private parse(file: CaseFile): CaseDocument | null {
    const { path, text, standing, isShared } = file
    const format = formatOf(path)
    if (!format) return null
    if (format.isFolder) return format.read(file, this)
    if (isShared && !(format.namesSkill && text.includes(this.skillName ?? ''))) return null
    return standing === 'possible' && !MAY_HOLD_CASES.test(text) ? null : format.read(file, this)
  }

  /** Null when the file holds something other than this skill's cases. It never throws, so one file cannot hide the rest. */
  open(candidate: Candidate): CaseDocument | null {
    const { path, standing, isShared } = candidate
    const { folder, skillName } = this
    try {
      const [text, last] = [this.read(path), this.parsed.get(path)]
      const document = last?.text === text ? last.document : this.parse({ ...candidate, folder, skillName, text })
      // A case folder's other files may change too.
      if (document && !formatOf(path)?.isFolder) this.parsed.set(path, { text, document })
      return document
    } catch (error) {
      if (isShared) return null
      const cause = error instanceof RangeError ? 'it is nested too deeply' : messageOf(error)
      const message = isProblem(error)
        ? `${error.message} ${error.remedy}`
        : `No case was read: ${cause}. Correct the file.`
      const isNamed = standing !== 'possible' || /(prompts\.csv|_queries\.json)$/i.test(path)
      return (isNamed ? withNoCases : perhapsCases)({ file: path, line: 1, message })
    }
  }
}
