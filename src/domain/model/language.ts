export const LANGUAGES = ['en', 'zh-CN'] as const

/** `en-XA` is English with accents. Any text that has none under it did not come from the catalogue. */
export type Language = (typeof LANGUAGES)[number] | 'en-XA'

/** For a tag as a system or a user writes it, such as `zh_CN.UTF-8`, `zh-Hans` or `en-GB`. Null for another language. */
export function languageOf(tag: string): Language | null {
  if (tag === 'en-XA') return tag
  const [primary] = tag.trim().toLowerCase().split(/[-_.]/)
  return primary === 'zh' ? 'zh-CN' : primary === 'en' ? 'en' : null
}

/** The first that Skillwalk speaks. */
export function firstLanguage(tags: readonly (string | null | undefined)[]): Language {
  return tags.map((tag) => languageOf(tag ?? '')).find((language) => language !== null) ?? 'en'
}
