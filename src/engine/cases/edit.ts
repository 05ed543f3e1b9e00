import { CaseFields, differingFields, faultIn, fieldsOf, NO_FIELDS } from '../../domain/judge/case-fields'
import { stepsOf } from '../../domain/judge/expectations/steps'
import { isSameCase, type Case, type CaseSource } from '../../domain/model/case'
import { parseJson } from '../../domain/model/json'
import { LIMITS } from '../../domain/model/limits'
import { Refusal } from '../../domain/model/problem'
import { oneLine, withoutControls } from '../../domain/model/words'
import { counted } from '../../messages/amounts'
import { expectationFaultText } from '../../messages/expectation'
import { repositoryOf } from '../skills/files'
import { CaseFiles } from './case-files'
import { GOLDEN_CASES } from './formats/checklist/read'
import { itemLines, withChecklistCases } from './formats/checklist/write'
import { findCandidates } from './discovery'
import {
  CASE_FOLDER,
  MANUAL_CASES,
  OWN_YAML,
  writtenId,
  type Added,
  type Candidate,
  type CaseDocument,
  type Changes,
} from './format'
import { casesIn } from '.'
import { withYamlCases } from './formats/structured/own-yaml'

/** In the form in which a file gives them back. */
export function tidied(given: Partial<CaseFields>): CaseFields {
  const text = JSON.stringify(given, (_, value: unknown) =>
    typeof value === 'string' ? withoutControls(value) : value,
  )
  const fields = CaseFields.parse(JSON.parse(text))
  const fault = faultIn(fields)
  if (fault) throw new Refusal(expectationFaultText(fault), 'Correct it, then save again.')
  const expectations = fields.expectations.map(({ kind, value }) => {
    if (kind === 'tool_order') return { kind, value: stepsOf(value).join(' > ') }
    const json = kind === 'schema' || kind.startsWith('max_') ? parseJson(value) : undefined
    return { kind, value: kind === 'json' ? 'true' : json === undefined ? value : JSON.stringify(json) }
  })
  return { ...fields, expectations }
}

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

/**
 * One change to a skill's cases, made on its files as they are now. Each step is read back before it counts, so a
 * file never ends up saying something other than what was asked. Nothing is written here.
 */
export class Edit {
  readonly files: CaseFiles
  readonly cases: readonly Case[]
  private readonly candidates: readonly Candidate[]

  constructor(folder: string, skillName: string) {
    const repository = repositoryOf(folder)
    this.files = new CaseFiles(folder, skillName)
    this.candidates = findCandidates(folder, skillName, repository)
    this.cases = casesIn(this.files, this.candidates, repository).cases
  }

  private open(path: string): CaseDocument | null {
    if (!this.files.has(path)) return null
    const { isShared } = this.candidates.find((each) => each.path === path) ?? {}
    return this.files.open({ path, standing: 'meant', isShared })
  }

  private home(name: RegExp, otherwise: string): string {
    return this.candidates.find(({ path }) => name.test(path) && !path.startsWith('../'))?.path ?? otherwise
  }

  private textOf(path: string): string {
    return this.files.has(path) ? this.files.read(path) : ''
  }

  /** Keeps the changes only if the file then holds these cases. */
  private attempt(path: string, changes: Changes | null, wanted: readonly CaseFields[], inAnyOrder = false): boolean {
    if (!changes) return false
    const before = new Map(this.files.changes)
    this.files.change(changes)
    if (areSame(this.open(path)?.cases ?? [], wanted, inAnyOrder)) return true
    this.files.changes.clear()
    this.files.change(Object.fromEntries(before))
    return false
  }

  /** `seen` is the case as the tester had it on screen. */
  find(id: string, seen?: CaseFields): Case & { readonly source: CaseSource } {
    const found = this.cases.find((each) => each.id === id)
    if (found?.source && (!seen || differingFields(fieldsOf(found), seen).length === 0))
      return { ...found, source: found.source }
    throw new Refusal(
      `That case has been ${found ? `changed in ${found.source?.file}` : 'changed or deleted'} meanwhile, so nothing was saved.`,
      'Look at it as it is now, then make your change again.',
    )
  }

  private locate(each: Case, place: CaseSource): { document: CaseDocument; index: number; all: CaseFields[] } {
    const document = this.open(place.file)
    // Several cases can share a line.
    const twins = this.cases.filter((other) => isAt(other, place) && other.prompt === each.prompt)
    const indexes = document?.cases.flatMap((other, index) =>
      isAt(other, place) && (other.prompt === each.prompt || other.marks === each.id) ? [index] : [],
    )
    const index =
      indexes?.[
        Math.max(
          0,
          twins.findIndex(({ id }) => id === each.id),
        )
      ]
    if (document && index !== undefined) return { document, index, all: document.cases.map(fieldsOf) }
    throw new Refusal(`${place.file} has changed meanwhile, so nothing was saved.`, 'Make your change again.')
  }

  private addTo(path: string, added: readonly Added[]): void {
    if (added.length === 0) return
    const text = this.textOf(path)
    const fields = added.map((each) => each.fields)
    const changed = OWN_YAML.test(path) ? withYamlCases(path, text, added) : withChecklistCases(text, added)
    const wanted = [...(this.open(path)?.cases.map(fieldsOf) ?? []), ...fields]
    if (this.attempt(path, { [path]: changed }, wanted, true)) return
    throw new Refusal(
      `${path} would not read back as it should, so nothing was saved.`,
      'Look for a code fence or a comment that is not closed.',
    )
  }

  /** To a checklist where that can hold the case, and otherwise to cases.yaml. */
  private put(added: readonly Added[], checklist: string | null): void {
    const fits = new Set(added.filter(({ id, fields }) => checklist && !id && itemLines(fields)))
    if (checklist) this.addTo(checklist, [...fits])
    this.addTo(
      this.home(OWN_YAML, 'cases.yaml'),
      added.filter((each) => !fits.has(each)),
    )
  }

  add(cases: readonly CaseFields[]): void {
    if (this.cases.length + cases.length > LIMITS.cases) {
      throw new Refusal(`A skill can have ${counted(LIMITS.cases, 'case')}.`, 'Delete some first.')
    }
    this.put(
      cases.map((fields) => ({ fields })),
      this.home(MANUAL_CASES, 'manual_cases.md'),
    )
  }

  private removeAt(each: Case, place: CaseSource): void {
    const { document, index, all } = this.locate(each, place)
    if (this.attempt(place.file, document.remove(index), all.toSpliced(index, 1))) return
    throw new Refusal(`Other cases in ${place.file} depend on the lines of this one.`, 'Change it in your editor.')
  }

  remove(each: Case): void {
    for (const place of [each.source, ...(each.also ?? [])]) if (place) this.removeAt(each, place)
  }

  /** A case that outgrows its item in a checklist moves by itself. Any other moves only if `mayMove`. */
  private replaceAt(each: Case, place: CaseSource, change: Partial<CaseFields>, mayMove: boolean): void {
    const { file } = place
    const { document, index, all } = this.locate(each, place)
    const fields = { ...(all[index] ?? NO_FIELDS), ...change }
    const isReshelved = change.expect !== undefined
    if (this.attempt(file, document.replace(index, fields), all.with(index, fields), isReshelved)) return
    const isRow = document.isRow?.(index)
    // In cases.yaml it would be a case of its own.
    if (place !== each.source && GOLDEN_CASES.test(file))
      throw new Refusal(`The entry at ${file}:${place.line} cannot hold this change.`, 'Change it in your editor.')
    const isListItem = !isRow && /\.md$/i.test(file) && !CASE_FOLDER.test(file)
    if (!isListItem && !mayMove) {
      throw new Refusal(
        `${file} cannot hold this change${isRow ? ' in the columns that it has' : ''}, so nothing was saved.`,
        'Move the case to cases.yaml, or change the file in your editor.',
      )
    }
    const written = document.cases[index]
    this.removeAt(each, place)
    // As it is known, with any path before it, or it would take the id of a case in another file.
    const id = written && writtenId(written) && (place === each.source ? each.id : written.id)
    this.put([{ fields, id, golden: written?.golden, remarks: document.remarks?.(index) }], null)
  }

  replace(each: Case & { readonly source: CaseSource }, fields: CaseFields, mayMove: boolean): void {
    const changed = differingFields(fieldsOf(each), fields)
    const only = (keys: readonly (keyof CaseFields)[]): Partial<CaseFields> =>
      Object.fromEntries(changed.filter((key) => keys.includes(key)).map((key) => [key, fields[key]]))
    // A copy follows, or it would come back as a case of its own.
    for (const place of each.also ?? []) {
      const { document, all, index } = this.locate(each, place)
      const held = differingFields(all[index] ?? NO_FIELDS, { ...NO_FIELDS, expect: 'unspecified' })
      const change = only(held)
      if (change.prompt && document.cases[index]?.marks) change.prompt = oneLine(change.prompt)
      if (Object.keys(change).length > 0) this.replaceAt(each, place, change, mayMove)
    }
    if (changed.length > 0) this.replaceAt(each, each.source, only(changed), mayMove)
  }

  move(each: Case & { readonly source: CaseSource }, target: Case & { readonly source: CaseSource }): void {
    const { file } = each.source
    const { document, index, all } = this.locate(each, each.source)
    const to = target.source.file === file ? this.locate(target, target.source).index : null
    const wanted = all.toSpliced(index, 1).toSpliced(to ?? 0, 0, all[index] ?? NO_FIELDS)
    if (to !== null && this.attempt(file, document.move(index, to), wanted)) return
    throw new Refusal(
      'A case can be moved only within its own list.',
      `Put it beside another case of its list in ${file}.`,
    )
  }

  /** The case that an attempt was of, as it is now. */
  private current(tried: Case): Case | undefined {
    const same = this.cases.filter((each) => isSameCase(each, tried))
    const hasId = ({ id }: Case): boolean => id === tried.id
    const found = same.find(hasId) ?? same[0] ?? this.cases.find(hasId)
    if (found || !tried.source) return found
    throw new Refusal('That case has been reworded or deleted since this attempt.', 'Run it again as it is now.')
  }

  /** A case in cases.yaml is marked there. Any other stays as its author keeps it, and gets an entry in the golden file. */
  makeGolden(tried: Case, reason: string): void {
    const known = this.current(tried)
    if (known?.golden) throw new Refusal('This case is golden already.', 'Its reason can be changed under Cases.')
    const { prompt, expect } = known ?? tried
    const fields = tidied({ prompt, expect, note: reason.replace(/\s+/g, ' ').slice(0, LIMITS.promptCharacters) })
    const home = this.home(GOLDEN_CASES, 'golden_cases.md')
    if (!known?.source) return this.put([{ fields, golden: true }], home)

    const { file, line } = known.source
    const { document, index, all } = this.locate(known, known.source)
    const written = document.cases[index] ?? known
    if (OWN_YAML.test(file)) {
      const noted = { ...fieldsOf(written), note: [written.note, fields.note].filter(Boolean).join('; ') }
      const isSaved = this.attempt(file, document.makeGolden?.(index, noted) ?? null, all.with(index, noted))
      if (isSaved && this.open(file)?.cases[index]?.golden) return
      throw new Refusal(`The case at ${file}:${line} could not be marked.`, 'Give it `golden: true` in your editor.')
    }
    // With no id, an entry finds the first case that has its prompt, and the order within a file may change.
    const [first, second] = this.cases.filter((each) => each.prompt === prompt && each.expect === expect)
    if (!writtenId(written) && (first !== known || second?.source?.file === file)) {
      throw new Refusal(
        `The case at ${file}:${line} has no id, and another has the same prompt.`,
        'Give it an `id` or a prompt of its own, then make it golden.',
      )
    }
    const isByPrompt = !writtenId(written) && itemLines(fields)
    this.addTo(home, [isByPrompt ? { fields } : { fields: { ...fields, prompt: oneLine(prompt) }, marks: known.id }])
  }
}
