import {
  CaseFields,
  differingFields,
  faultIn,
  fieldsOf,
  maxTurnsFault,
  NO_FIELDS,
} from '../../domain/judge/case-fields'
import { stepsOf } from '../../domain/judge/expectations/steps'
import {
  isSameCase,
  isUnlabelled,
  type Case,
  type CaseSource,
  type Expect,
  type Pointed,
} from '../../domain/model/case'
import { parseJson } from '../../domain/model/json'
import { LIMITS } from '../../domain/model/limits'
import { withRemarkApart } from '../../domain/model/remark'
import { oneLine, withoutControls } from '../../domain/model/words'
import { expectationFaultPhrase } from '../../messages/expectation'
import { refusal } from '../../messages/problem'
import { ownIssues, wordingOfIssue } from '../files/schema-issue'
import { SETTINGS_FILES } from '../skills/settings'
import { CheckedSteps } from './checked-steps'
import { CASE_FOLDER, MANUAL_CASES, OWN_YAML } from './file-names'
import { relabelled, writtenId } from './format'
import { GOLDEN_CASES } from './formats/checklist/read'
import { itemLines } from './formats/checklist/write'
import { withSetting } from './setting-edit'

/** Normalizes the fields to the form that they have when read back from a file. */
export function tidied(given: Partial<CaseFields>): CaseFields {
  const text = JSON.stringify(given, (_, value: unknown) =>
    typeof value === 'string' ? withoutControls(value) : value,
  )
  const { data, error } = CaseFields.safeParse(JSON.parse(text), { error: ownIssues })
  if (!data) {
    const [first] = error.issues
    throw refusal('case-edit.invalid-field', { field: String(first?.path[0]), fault: first && wordingOfIssue(first) })
  }
  const fields = withRemarkApart(data)
  const fault = faultIn(fields)
  if (fault) throw refusal('case-edit.invalid-expectation', { fault: expectationFaultPhrase(fault) })
  const turns = fields.followUps.length + 1
  const range = fields.user && maxTurnsFault(fields.user.maxTurns, turns)
  if (range) throw refusal('case-edit.bad-max-turns', range)
  const expectations = fields.expectations.map((each) => {
    const { kind, value } = each
    if (kind === 'tool_order') return { ...each, value: stepsOf(value).join(' > ') }
    const json = kind === 'schema' || kind.startsWith('max_') ? parseJson(value) : undefined
    return { ...each, value: kind === 'json' ? 'true' : json === undefined ? value : JSON.stringify(json) }
  })
  return { ...fields, expectations }
}

type Located = Case & { readonly source: CaseSource }

function only(fields: Partial<CaseFields>, keys: readonly (keyof CaseFields)[]): Partial<CaseFields> {
  return Object.fromEntries(keys.filter((key) => key in fields).map((key) => [key, fields[key]]))
}

/** One change to a skill's cases, made on its files as they are now. Nothing is written here. */
export class Edit extends CheckedSteps {
  /** `seen` is the case as the tester had it on screen. */
  find(id: string, seen?: CaseFields): Located {
    const found = this.cases.find((each) => each.id === id)
    if (found?.source && (!seen || differingFields(fieldsOf(found), seen).length === 0))
      return { ...found, source: found.source }
    throw refusal('case-edit.case-changed', { file: found?.source?.file, isFound: found !== undefined })
  }

  add(cases: readonly CaseFields[]): void {
    if (this.cases.length + cases.length > LIMITS.cases) {
      throw refusal('case-edit.too-many', { limit: LIMITS.cases })
    }
    this.put(
      cases.map((fields) => ({ fields })),
      this.home(MANUAL_CASES, 'manual_cases.md'),
    )
  }

  /** Under an id of its own, since it has the prompt of the case that it went on from. */
  addConversation(fields: CaseFields, from: string): void {
    if (this.cases.length >= LIMITS.cases) throw refusal('case-edit.too-many', { limit: LIMITS.cases })
    const isSaid = (each: Case): boolean =>
      !differingFields(fieldsOf(each), fields).some(
        (key) => key === 'prompt' || key === 'followUps' || key === 'answers',
      )
    if (this.cases.some(isSaid)) throw refusal('dialogue.already-saved')
    const ids = new Set(this.cases.map(({ id }) => id))
    let id = `${from}-conversation`
    for (let number = 2; ids.has(id); number++) id = `${from}-conversation-${number}`
    this.put([{ fields, id, hasTurns: fields.followUps.length > 0 }], null)
  }

  remove(each: Case): void {
    for (const place of [each.source, ...(each.also ?? [])]) if (place) this.removeAt(each, place)
  }

  /** Applies as much of the change as a copy can store, or the copy would be read as a separate case. A copy is never moved or deleted. */
  private follow(each: Case, place: CaseSource, change: Partial<CaseFields>): void {
    const { document, all, index } = this.locate(each, place)
    const copy = document.cases[index]
    const held = differingFields(all[index] ?? NO_FIELDS, NO_FIELDS).filter((key) => key !== 'expect')
    const own = only(change, copy && isUnlabelled(copy) ? held : [...held, 'expect'])
    if (own.prompt && copy?.marks) own.prompt = oneLine(own.prompt)
    const { expectations, ...ungraded } = own
    if (CASE_FOLDER.test(place.file)) {
      // It keeps every grader, and is still known for a copy by its id and its prompt.
      const fields = { ...(all[index] ?? NO_FIELDS), ...ungraded }
      this.files.change(document.replace(index, fields) ?? {})
      const [now] = this.open(place.file)?.cases ?? []
      if (now?.prompt === fields.prompt && now.expect === fields.expect) return
    } else {
      const ways = [own, ungraded, only(own, ['prompt', 'expect'])]
      if (ways.some((way) => Object.keys(way).length === 0 || this.replaceAt(each, place, way))) return
    }
    throw refusal('case-edit.copy-cannot-change', { file: place.file, line: place.line })
  }

  /** A checklist item that cannot store the change is moved without asking. Any other case moves only if `mayMove`. */
  private moveToYaml(each: Located, change: Partial<CaseFields>, mayMove: boolean): void {
    const { file } = each.source
    const { document, index, all } = this.locate(each, each.source)
    const [isRow, isFolder, written] = [document.isRow?.(index), CASE_FOLDER.test(file), document.cases[index]]
    if (OWN_YAML.test(file)) throw refusal('case-edit.not-rewritten', { file, line: each.source.line })
    if ((isRow || isFolder || !/\.md$/i.test(file)) && !mayMove) {
      throw refusal(isFolder ? 'case-edit.needs-copy' : 'case-edit.needs-move', { file, isRow })
    }
    if (isFolder) this.follow(each, each.source, change)
    else this.removeAt(each, each.source)
    // Keep the merged id, with any path prefix. The bare id may belong to a case in another file.
    const id = written && (isFolder || writtenId(written)) && each.id
    const fields = { ...(all[index] ?? NO_FIELDS), expect: each.expect, ...change }
    this.put([{ fields, id, golden: written?.golden, remarks: document.remarks?.(index) }], null)
  }

  replace(each: Located, fields: CaseFields, mayMove: boolean): void {
    const change = only(fields, differingFields(fieldsOf(each), fields))
    if (Object.keys(change).length === 0) return
    for (const place of each.also ?? []) this.follow(each, place, change)
    if (!this.replaceAt(each, each.source, change)) this.moveToYaml(each, change, mayMove)
  }

  /** Each file is written and read back once, however many of the cases it holds. */
  relabel(cases: readonly Located[], expect: Expect): void {
    const places = cases.flatMap((each) => [each.source, ...(each.also ?? [])].map((place) => ({ each, place })))
    for (const [file, own] of Map.groupBy(places, ({ place }) => place.file)) {
      const document = this.open(file)
      const chosen = new Set(
        own.flatMap(({ each, place }) => {
          const index = this.indexOf(each, place, document)
          const written = document?.cases[index]
          const isSettled = written && (isUnlabelled(written) ? place !== each.source : written.expect === expect)
          return isSettled ? [] : [index]
        }),
      )
      if (!document || chosen.size === 0) continue
      const wanted = document.cases.map((each, index) =>
        chosen.has(index) ? relabelled(each, expect) : fieldsOf(each),
      )
      const indexes = [...chosen].sort((a, b) => a - b)
      if (!this.attempt(file, document.relabel(indexes, expect), wanted, true))
        throw refusal('case-edit.not-relabelled', { file })
    }
  }

  move(each: Located, target: Located): void {
    const { file } = each.source
    const { document, index, all } = this.locate(each, each.source)
    const to = target.source.file === file ? this.locate(target, target.source).index : null
    const wanted = all.toSpliced(index, 1).toSpliced(to ?? 0, 0, all[index] ?? NO_FIELDS)
    if (to !== null && this.attempt(file, document.move(index, to), wanted)) return
    throw refusal('case-edit.other-list', { file })
  }

  /** Remembers in the skill's own skillwalk.yaml which keys of a file hold what, or that it holds no cases. */
  pointAt(file: string, pointed: Pointed | false): void {
    if (!this.candidates.some(({ path }) => path === file)) throw refusal('case-edit.file-gone', { file })
    const path = SETTINGS_FILES.find((name) => this.files.has(name)) ?? 'skillwalk.yaml'
    this.files.change({ [path]: withSetting(this.textOf(path), path, ['case_files', file], pointed) })
  }

  /** The case that an attempt was of, as it is now. */
  private current(tried: Case): Case | undefined {
    const same = this.cases.filter((each) => isSameCase(each, tried))
    const hasId = ({ id }: Case): boolean => id === tried.id
    const found = same.find(hasId) ?? same[0] ?? this.cases.find(hasId)
    if (found || !tried.source) return found
    throw refusal('case-edit.changed-since-attempt')
  }

  /** A case in cases.yaml is marked there. Any other stays as its author keeps it, and gets an entry in the golden file. */
  makeGolden(tried: Case, reason: string): void {
    const known = this.current(tried)
    if (known?.golden) throw refusal('case-edit.already-golden')
    const { prompt, expect } = known ?? tried
    const expectedResult = known?.source ? '' : tried.expectedResult
    const fields = tidied({
      prompt,
      expect,
      expectedResult,
      note: reason.replace(/\s+/g, ' ').slice(0, LIMITS.promptCharacters),
    })
    const home = this.home(GOLDEN_CASES, 'golden_cases.md')
    if (!known?.source) return this.put([{ fields, golden: true }], home)

    const { file, line } = known.source
    const { document, index, all } = this.locate(known, known.source)
    const written = document.cases[index] ?? known
    if (OWN_YAML.test(file)) {
      const noted = { ...fieldsOf(written), note: [written.note, fields.note].filter(Boolean).join('; ') }
      const isSaved = this.attempt(file, document.makeGolden?.(index, noted) ?? null, all.with(index, noted))
      if (isSaved && this.open(file)?.cases[index]?.golden) return
      throw refusal('case-edit.not-marked', { file, line })
    }
    // With no id, an entry finds the first case that has its prompt, and the order within a file may change.
    const [first, second] = this.cases.filter((each) => each.prompt === prompt && each.expect === expect)
    if (!writtenId(written) && (first !== known || second?.source?.file === file)) {
      throw refusal('case-edit.needs-id', { file, line })
    }
    const isByPrompt = !writtenId(written) && itemLines(fields)
    this.addTo(home, [isByPrompt ? { fields } : { fields: { ...fields, prompt: oneLine(prompt) }, marks: known.id }])
  }
}
