import { app } from 'electron'
import { firstLanguage, type Language } from '../domain/model/language'
import { chosenLanguage } from '../engine/files/language'
import { speak } from '../messages/language'

export function appLanguage(): Language {
  return chosenLanguage() ?? firstLanguage(app.getPreferredSystemLanguages())
}

/** Loaded on first use, because this process has to serve the page first. */
export async function loadWords(): Promise<typeof import('../messages/say')> {
  const [loaded] = await Promise.all([import('../messages/say'), speak(appLanguage())])
  return loaded
}
