import { CaseFields, differingFields, fieldsOf, NO_FIELDS } from '../../domain/judge/case-fields'
import type { Case, CaseSource } from '../../domain/model/case'
import { refusal } from '../../messages/problem'
import { repositoryOf } from '../skills/files'
import { readSettings } from '../skills/settings'
import { wholeCasesIn } from '.'
import { CaseFiles } from './case-files'
import { findCandidates } from './discovery'
import { OWN_YAML } from './file-names'
import { withNoCases, type Added, type Candidate, type CaseDocument, type Changes } from './format'
import { itemLines, withChecklistCases } from './formats/checklist/write'
import { withYamlCases } from './formats/structured/own-yaml'

const isAt = ({ source }: Case, { file, line }: CaseSource): boolean => source?.file === file && source.line === line

function areSame(actual: readonly Case[], wanted: readonly CaseFields[], inAnyOrder = false): boolean {
  const sorted = (all: readonly CaseFields[]): readonly CaseFields[] =>
    inAnyOrder ? all.toSorted((a, b) => (a.prompt + a.expect < b.prompt + b.expect ? -1 : 1)) : all
  const [ours, theirs] = [sorted(actual.map(fieldsOf)), sorted(wanted)]
  return (
    ours.length === theirs.length &&
    ours.every((each, index) => differingFields(each, theirs[index] ?? NO_FIELDS).length === 0)
  )
}

/** The steps of an edit. Each is read back before it counts, so a file never ends up saying something other than what was asked. */
export class CheckedSteps {
  readonly files: CaseFiles
  readonly cases: readonly Case[]
  protected readonly candidates: readonly Candidate[]
  private readonly byPrompt: ReadonlyMap<string, readonly Case[]>

  constructor(folder: string, skillName: string) {
    const repository = repositoryOf(folder)
    this.files = new CaseFiles(folder, skillName)
    this.candidates = findCandidates(folder, skillName, repository, readSettings(folder, repository).caseFiles)
    this.cases = wholeCasesIn(this.files, this.candidates, repository).cases
    this.byPrompt = Map.groupBy(this.cases, ({ prompt }) => prompt)
  }

  protected open(path: string): CaseDocument | null {
    if (!this.files.has(path)) return null
    return this.files.open({ ...this.candidates.find((each) => each.path === path), path, standing: 'meant' })
  }

  protected home(name: RegExp, otherwise: string): string {
    return this.candidates.find(({ path }) => name.test(path) && !path.startsWith('../'))?.path ?? otherwise
  }

  protected textOf(path: string): string {
    return this.files.has(path) ? this.files.read(path) : ''
  }

  /** Keeps the changes only if the file then holds these cases. */
  protected attempt(path: string, changes: Changes | null, wanted: readonly CaseFields[], inAnyOrder = false): boolean {
    if (!changes) return false
    const before = new Map(this.files.changes)
    this.files.change(changes)
    if (areSame(this.open(path)?.cases ?? [], wanted, inAnyOrder)) return true
    this.files.goBackTo(before)
    return false
  }

  protected indexOf(each: Case, place: CaseSource, document: CaseDocument | null): number {
    // Several cases can share a line.
    const twins = this.byPrompt.get(each.prompt)?.filter((other) => isAt(other, place)) ?? []
    let skipped = Math.max(
      0,
      twins.findIndex(({ id }) => id === each.id),
    )
    const index = document?.cases.findIndex(
      (other) => isAt(other, place) && (other.prompt === each.prompt || other.marks === each.id) && skipped-- === 0,
    )
    if (index !== undefined && index >= 0) return index
    throw refusal('case-edit.file-changed', { file: place.file })
  }

  protected locate(each: Case, place: CaseSource): { document: CaseDocument; index: number; all: CaseFields[] } {
    const document = this.open(place.file) ?? withNoCases()
    return { document, index: this.indexOf(each, place, document), all: document.cases.map(fieldsOf) }
  }

  protected addTo(path: string, added: readonly Added[]): void {
    if (added.length === 0) return
    const text = this.textOf(path)
    const fields = added.map((each) => each.fields)
    const changed = OWN_YAML.test(path) ? withYamlCases(path, text, added) : withChecklistCases(text, added)
    const wanted = [...(this.open(path)?.cases.map(fieldsOf) ?? []), ...fields]
    if (this.attempt(path, { [path]: changed }, wanted, true)) return
    throw refusal('case-edit.not-readable-after', { file: path })
  }

  /** To a checklist where that can hold the case, and otherwise to cases.yaml. */
  protected put(added: readonly Added[], checklist: string | null): void {
    const fits = new Set(added.filter(({ id, fields }) => checklist && !id && itemLines(fields)))
    if (checklist) this.addTo(checklist, [...fits])
    this.addTo(
      this.home(OWN_YAML, 'cases.yaml'),
      added.filter((each) => !fits.has(each)),
    )
  }

  protected removeAt(each: Case, place: CaseSource): void {
    const { document, index, all } = this.locate(each, place)
    if (this.attempt(place.file, document.remove(index), all.toSpliced(index, 1))) return
    throw refusal('case-edit.others-depend', { file: place.file })
  }

  /** False where its file cannot hold the change. */
  protected replaceAt(each: Case, place: CaseSource, change: Partial<CaseFields>): boolean {
    const { file } = place
    const before = new Map(this.files.changes)
    const { document, index, all } = this.locate(each, place)
    const fields = { ...(all[index] ?? NO_FIELDS), ...change }
    const isReshelved = change.expect !== undefined
    // A table may first need a column for the label.
    if (change.expect && document.isRow?.(index)) this.files.change(document.relabel([index], change.expect) ?? {})
    if (this.attempt(file, this.open(file)?.replace(index, fields) ?? null, all.with(index, fields), isReshelved))
      return true
    this.files.goBackTo(before)
    return false
  }
}
