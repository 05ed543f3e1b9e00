import { differingFields, fieldsOf, NO_FIELDS, type CaseFields } from '../../domain/judge/case-fields'
import { KINDS } from '../../domain/judge/expectations'
import type { Case } from '../../domain/model/case'
import { isGuard } from '../../domain/model/mocks'
import { identityOf, type Wording } from '../../domain/model/phrase'
import { phrase } from '../../messages/phrase'
import type { ReadCase } from './format'

export interface Written {
  /** By path: one file, or the files of each case's folder. */
  readonly files: Readonly<Record<string, string>>
  readonly count: number
}

/** Counts, for each thing that a format cannot hold, the cases that have it. */
export class Losses {
  private readonly counts = new Map<string, { readonly thing: Wording; readonly count: number }>()

  add(things: readonly Wording[]): void {
    for (const [key, thing] of new Map(things.map((each) => [identityOf(each), each])))
      this.counts.set(key, { thing, count: (this.counts.get(key)?.count ?? 0) + 1 })
  }

  list(): Wording[] {
    return [...this.counts.values()].map(({ thing, count }) => phrase('case-export.left-out', { thing, count }))
  }
}

export function usedBeyond(fields: CaseFields, held: readonly (keyof CaseFields)[]): Wording[] {
  return differingFields(fields, NO_FIELDS).flatMap((key) =>
    ['prompt', 'expect', ...held].includes(key) ? [] : [phrase('case-export.field', { key })],
  )
}

/** With its checks and schemas written out, since another file will not have them. */
export function standalone(each: Case): CaseFields {
  const all = each.expectations
    .filter((one) => !isGuard(one))
    .map(({ kind, value, content, turn }) => ({
      kind,
      value: content ?? value,
      ...(turn && { turn }),
    }))
  const fixtures = each.fixtures
    ?.filter(({ isProject }) => !isProject)
    .map(({ path, files: [file] }) => (file && !file.name.includes('/') ? file.from : path))
  return { ...fieldsOf(each), checks: [], fixtures: fixtures ?? [], expectations: all }
}

export const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`

export function doubled({ expectations }: CaseFields): Wording[] {
  const isSecond = ({ kind, turn }: CaseFields['expectations'][number], index: number): boolean =>
    expectations.findIndex((each) => each.kind === kind && each.turn === turn) < index
  return expectations
    .filter((each, index) => KINDS[each.kind].isSingle && isSecond(each, index))
    .map(({ kind }) => phrase('case-export.second', { kind }))
}

/** Other tools' keys, by name. With `areKeysKept`, only those that have no place beside a case's own. */
export function foreignLosses({ foreign }: ReadCase, areKeysKept = false): string[] {
  const keys = areKeysKept ? [] : (foreign?.keys.map(({ key }) => key) ?? [])
  return [...keys, ...(foreign?.names ?? [])].map((name) => `\`${name}\``)
}
