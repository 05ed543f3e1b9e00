import type { Case } from './case'

/** A case must fit one of the `names`, and have one of the `tags`. An empty list lets every case through. */
export interface CaseFilter {
  /** Each is a case's id, or else a part of some prompts. */
  readonly names: readonly string[]
  readonly tags: readonly string[]
}

/** A part of a filter that matches nothing. That is a mistake, and must not look like a run with no failures. */
export type Unmatched =
  | { readonly name: string }
  | { readonly tag: string; readonly known: readonly string[]; readonly isAmongNamed: boolean }

function casesNamed(all: readonly Case[], name: string): Case[] {
  const exact = all.filter(({ id }) => id === name)
  return exact.length > 0
    ? exact
    : all.filter(({ prompt }) => name && prompt.toLowerCase().includes(name.toLowerCase()))
}

export function tagsOf(cases: readonly Case[]): string[] {
  return [...new Set(cases.flatMap(({ tags }) => tags ?? []))]
}

export function filterCases(all: readonly Case[], { names, tags }: CaseFilter): Set<Case> | Unmatched {
  const found = names.map((name) => casesNamed(all, name))
  const name = names.find((_, index) => found[index]?.length === 0)
  if (name !== undefined) return { name }
  const named = names.length > 0 ? found.flat() : all
  const known = tagsOf(named)
  const tag = tags.find((each) => !known.includes(each))
  if (tag !== undefined) return { tag, known, isAmongNamed: names.length > 0 }
  return new Set(named.filter((each) => tags.length === 0 || each.tags?.some((own) => tags.includes(own))))
}

/** Golden cases are in every run. */
export function withGolden(all: readonly Case[], matched: ReadonlySet<Case>): Case[] {
  return all.filter((each) => each.golden || matched.has(each))
}
