import { create } from 'zustand'
import { firstLanguage, languageOf, type Language } from '../../domain/model/language'

const { lang, dataset } = document.documentElement

// Whoever served the page has put these on its root element.
export const SYSTEM_LANGUAGE = firstLanguage([dataset.system])

/** `choice` is null while the app follows the system. A memoised component that says anything must depend on `language`. */
export const useLanguage = create<{ readonly language: Language; readonly choice: Language | null }>(() => ({
  language: firstLanguage([lang]),
  choice: languageOf(dataset.choice ?? ''),
}))
