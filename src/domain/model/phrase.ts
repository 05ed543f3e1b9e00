/** A sentence that has no language yet: its code in the catalogue, and what fills its placeholders. Plain data. */
export interface Phrase {
  readonly phrase: string
  readonly values?: Readonly<Record<string, PhraseValue>>
}

/** A string is text that is not Skillwalk's to translate, such as an agent's or the system's. */
export type Wording = Phrase | string

export type PhraseValue = Wording | readonly Wording[] | number | boolean | null | undefined

export function isPhrase(value: unknown): value is Phrase {
  return typeof value === 'object' && value !== null && 'phrase' in value
}

/** The same for two that say the same thing, in any language. */
export function identityOf(wording: Wording): string {
  return typeof wording === 'string' ? wording : JSON.stringify(wording)
}

/** Changes each piece of outside text in a wording, such as a path or what a script printed. */
export function withEachText(wording: Wording, change: (text: string) => string): Wording {
  if (typeof wording === 'string') return change(wording)
  const changed = (value: PhraseValue): PhraseValue =>
    typeof value === 'string' || isPhrase(value)
      ? withEachText(value, change)
      : value && typeof value === 'object'
        ? value.map((each) => withEachText(each, change))
        : value
  const values = Object.entries(wording.values ?? {}).map(([name, value]) => [name, changed(value)] as const)
  return wording.values ? { ...wording, values: Object.fromEntries(values) } : wording
}
