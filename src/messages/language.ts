import type { Language } from '../domain/model/language'
import type { Catalogue } from './code'

/** Each is a file of its own in the build, so a start loads only one. */
const CATALOGUES: Record<Language, () => Promise<Catalogue>> = {
  en: async () => (await import('./en')).EN,
  'zh-CN': async () => (await import('./zh-CN')).ZH_CN,
  'en-XA': async () => (await import('./pseudo')).pseudoOf(await CATALOGUES.en()),
}

/** What this process or thread speaks. */
export let spoken: { readonly language: Language; readonly catalogue: Partial<Record<string, string>> } = {
  language: 'en',
  catalogue: {},
}

/** Each entry point awaits this before it says anything. */
export async function speak(language: Language): Promise<void> {
  spoken = { language, catalogue: await CATALOGUES[language]() }
}

/** Runs `work` in another language. It must be synchronous, so that nothing else in the process gets that language. */
export async function inLanguage<Result>(language: Language, work: () => Result): Promise<Result> {
  const catalogue = await CATALOGUES[language]()
  const before = spoken
  spoken = { language, catalogue }
  try {
    return work()
  } finally {
    spoken = before
  }
}
