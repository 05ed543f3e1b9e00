import { parseArgs } from 'node:util'
import { firstLanguage, languageOf, LANGUAGES, type Language } from '../domain/model/language'
import { speak } from '../messages/language'
import { anyOf } from '../messages/phrase'
import { refusal } from '../messages/problem'

/**
 * Speaks the language of `--lang`, or else of SKILLWALK_LANG, or else of the system. Null if the user named none.
 * It reads the flag itself, because commander needs the help's words before it can parse.
 */
export async function chooseLanguage(): Promise<Language | null> {
  const { lang } = parseArgs({ strict: false, options: { lang: { type: 'string' } } }).values
  const variable = process.env.SKILLWALK_LANG || undefined
  const [source, text] = typeof lang === 'string' ? ['--lang', lang] : ['SKILLWALK_LANG', variable]
  const given = languageOf(text ?? '')
  // This is Intl's default locale, without the 20 ms that making a formatter takes.
  await speak(given ?? firstLanguage([variable, navigator.language]))
  if (text !== undefined && !given) throw refusal('usage.bad-language', { source, text, languages: anyOf(LANGUAGES) })
  return given
}
