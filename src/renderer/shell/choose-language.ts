import { LANGUAGES } from '../../domain/model/language'
import { speak } from '../../messages/language'
import { SYSTEM_LANGUAGE, useLanguage } from '../common/language'
import { actWhenReady, desktop, engine } from '../connection'
import { showProblem } from '../store'

/** Null follows the system. */
export const LANGUAGE_CHOICES = [null, ...LANGUAGES] as const
type Choice = (typeof LANGUAGE_CHOICES)[number]

/** The page is drawn again and not mounted again, so that typed text and a live terminal stay. */
async function change(choice: Choice): Promise<void> {
  const language = choice ?? SYSTEM_LANGUAGE
  await speak(language)
  document.documentElement.lang = language
  useLanguage.setState({ language, choice })
  desktop?.noteLanguage(choice)
  await actWhenReady(() => Promise.all([engine.speak(language), engine.keepLanguage(choice)]))
}

export function chooseLanguage(choice: Choice): void {
  change(choice).catch(showProblem)
}
