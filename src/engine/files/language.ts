import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { languageOf, type Language } from '../../domain/model/language'
import { dataFolder } from '../paths'

// A file and not a row of the database, because the first screen shows before the database is open.
const file = (): string => join(dataFolder(), 'language')

/** Undefined until this launch is given a language, or the user chooses. */
let forThisLaunch: Language | null | undefined

function kept(): Language | null {
  try {
    return languageOf(readFileSync(file(), 'utf8'))
  } catch {
    return null
  }
}

/** The app's language. Null when it follows the system. */
export function chosenLanguage(): Language | null {
  return forThisLaunch === undefined ? (languageOf(process.env.SKILLWALK_LANG ?? '') ?? kept()) : forThisLaunch
}

export function chooseForThisLaunch(choice: Language | null): void {
  forThisLaunch = choice
}

export function keepLanguage(choice: Language | null): void {
  chooseForThisLaunch(choice)
  mkdirSync(dataFolder(), { recursive: true, mode: 0o700 })
  writeFileSync(file(), choice ?? '')
}
