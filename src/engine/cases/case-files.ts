import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { LIMITS } from '../../domain/model/limits'
import { messageOf } from '../../domain/model/problem'
import { problem, sentences } from '../../messages/phrase'
import { Refusal } from '../../messages/problem'
import { cleaned, type Cleaned } from '../files/as-saved'
import { readBytes, readText } from '../files/text'
import { WORKBOOK } from './file-names'
import { perhapsCases, withNoCases, type Candidate, type CaseDocument, type CaseFile, type Changes } from './format'
import { formatOf } from './formats'
import { once } from '../files/read-once'
import { sheetsIn } from './workbook'

/** A skill's data may be large, and is not worth parsing without one of these. */
const MAY_HOLD_CASES = /prompt|request|quer(y|ies)|question|task|instruction|trigger|input|assert|expect|触发|预期/i

/** A skill's case files, with any changes that have not been written yet. */
export class CaseFiles {
  readonly changes = new Map<string, string | null>()
  private readonly seen = new Map<string, Buffer>()
  private readonly cleaned = new Map<string, Cleaned & { readonly written: string }>()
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

  /** As it is on disk, or will be. A workbook's text is its sheets, as JSON. */
  private written(path: string): string {
    const changed = this.changes.get(path)
    if (changed !== undefined) return changed ?? ''
    const absolute = join(this.folder, path)
    // YAML is by far the slowest to parse.
    const limit = /\.ya?ml$/i.test(path) ? LIMITS.textFileBytes : LIMITS.caseFileBytes
    const bytes = this.seen.get(path) ?? readBytes(absolute, limit)
    this.seen.set(path, bytes)
    return WORKBOOK.test(path) ? JSON.stringify(sheetsIn(absolute, bytes)) : readText(absolute, bytes)
  }

  private clean(path: string): Cleaned {
    const [written, last] = [this.written(path), this.cleaned.get(path)]
    if (last?.written === written) return last
    // A case folder's prompt, or a template, may well be all one fence.
    const isProse = /(^|\/)(prompt|task|graders\/[^/]+)\.md$|\.txt$/.test(path) && !/^\s*```.*\n---/.test(written)
    const now = { written, ...(isProse ? { text: written, saved: (text: string) => text } : cleaned(written, path)) }
    this.cleaned.set(path, now)
    return now
  }

  read(path: string): string {
    return this.clean(path).text
  }

  hasChangedOnDisk(path: string): boolean {
    const [absolute, seen] = [join(this.folder, path), this.seen.get(path)]
    return existsSync(absolute) ? !seen?.equals(readFileSync(absolute)) : seen !== undefined
  }

  change(changes: Changes): void {
    for (const [path, text] of Object.entries(changes))
      this.changes.set(path, text !== null && this.has(path) ? this.clean(path).saved(text) : text)
  }

  goBackTo(changes: ReadonlyMap<string, string | null>): void {
    this.changes.clear()
    for (const [path, text] of changes) this.changes.set(path, text)
  }

  /** All the text of a file that skills share, or of such a case folder. */
  sharedText(path: string): string {
    return once(`text ${join(this.folder, path)}`, () => {
      const graders = `${posix.dirname(path)}/graders`
      const others = formatOf(path)?.isFolder
        ? [`${posix.dirname(path)}/case.yaml`, ...this.namesIn(graders).map((name) => `${graders}/${name}`)]
        : []
      return [path, ...others]
        .flatMap((each) => (this.has(each) && !WORKBOOK.test(each) ? this.read(each) : []))
        .join('\n')
    })
  }

  /** A grader's pattern need not spell the name out, and one with no pattern takes any skill. */
  private mayName(path: string): boolean {
    const [text, name] = [this.sharedText(path), this.skillName ?? '']
    if (!formatOf(path)?.isFolder) return text.includes(name)
    return text.includes('Skill') && (text.includes(name.slice(0, 3)) || !text.includes('input_match'))
  }

  private parse(file: CaseFile): CaseDocument | null {
    const { path, text, standing, isShared } = file
    const format = formatOf(path)
    if (!format) return null
    if (format.isFolder) return format.read(file, this)
    if (isShared && !file.isAlone && !format.namesSkill) return null
    return standing === 'possible' && format.needsKeys && !MAY_HOLD_CASES.test(text) ? null : format.read(file, this)
  }

  /** Null when the file holds something other than this skill's cases. It never throws, so one file cannot hide the rest. */
  open(candidate: Candidate): CaseDocument | null {
    const { path, standing, isShared, isAlone } = candidate
    const { folder, skillName } = this
    try {
      if (isShared && !isAlone && !this.mayName(path)) return null
      const [text, last] = [this.read(path), this.parsed.get(path)]
      const document = last?.text === text ? last.document : this.parse({ ...candidate, folder, skillName, text })
      // A case folder's other files may change too.
      if (document && !formatOf(path)?.isFolder) this.parsed.set(path, { text, document })
      return document
    } catch (error) {
      if (isShared && !(isAlone && standing !== 'possible')) return null
      const fault =
        error instanceof Refusal
          ? error.problem
          : error instanceof RangeError
            ? problem('case-file.too-deep')
            : problem('case-file.unreadable', { error: messageOf(error) })
      const message = sentences(fault.message, fault.remedy)
      const isNamed = standing !== 'possible' || /(prompts\.csv|_queries\.json)$/i.test(path)
      return (isNamed ? withNoCases : perhapsCases)({ file: path, line: 1, message })
    }
  }
}
