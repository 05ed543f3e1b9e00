// Whether two skills of one name get in each other's way.
import { realpathSync } from 'node:fs'
import { basename, join } from 'node:path'
import { readText } from '../files/text'
import { pathFrom } from '../paths'
import { SKILL_FILE } from '../skills/discovery'
import { pluginOf } from '../skills/plugin'

/** Folders that each hold an edition of the same skills, for one agent or in one language. */
const EDITION =
  /^\.?(claude(-code)?|codex|gemini(-cli)?|opencode|cursor|copilot(-cli)?|windsurf|kiro|trae|(qwen|kimi)(-code)?|reasonix|openclaw|hermes)([_-](skills|plugin))?$|^\.[a-z]|^(skills[_-])?(en|zh|cn|ja|ko|es|fr|de|pt|ru)([_-][a-z]{2,4})?$/i
/** Nobody installs from these, or they are built from the rest. */
const SET_ASIDE =
  /^(_*(tests?|fixtures?|testdata|evals?|archived?|deprecated|backups?)_*|templates?|examples?|dist|build)$/i

export interface Namesake {
  readonly file: string
  readonly text: string | null
  readonly description: string
  readonly folderName: string
  readonly plugin: string | undefined
  readonly edition: string
  readonly isSetAside: boolean
}

/** Names seldom repeat, so this goes to the disk only for those that do. */
export function namesakeAt({
  folder,
  repository,
  description,
}: {
  folder: string
  repository: string | null
  description: string
}): Namesake {
  const above = (repository ? pathFrom(repository, folder) : folder).split(/[/\\]/).slice(0, -1)
  const place = {
    description,
    folderName: basename(folder),
    plugin: pluginOf(folder, repository),
    edition: above.filter((name) => EDITION.test(name)).join('/'),
    isSetAside: repository !== null && above.some((name) => SET_ASIDE.test(name)),
  }
  try {
    const file = realpathSync(join(folder, SKILL_FILE))
    return { ...place, file, text: readText(file) }
  } catch {
    return { ...place, file: folder, text: null }
  }
}

export type Clash = 'together' | 'plugins' | 'copy'

export function clashOf(one: Namesake, other: Namesake): Clash | null {
  if (one.file === other.file || one.isSetAside || other.isSetAside) return null
  // Under another folder's name, it is a copy that was meant to become another skill.
  const isMirror = one.folderName === other.folderName
  if (isMirror && one.edition !== other.edition) return null
  const isCopy = isMirror && one.text !== null && one.text === other.text
  if (one.plugin === other.plugin) return isCopy ? 'copy' : 'together'
  // Each plugin has to bring its own copy, which a build may have adapted.
  if (isMirror && one.description === other.description) return null
  return one.plugin && other.plugin ? 'plugins' : 'together'
}
