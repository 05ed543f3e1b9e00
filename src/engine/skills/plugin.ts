import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { ancestorsOf } from '../paths'

export const MANIFESTS = ['.claude-plugin/plugin.json', '.codex-plugin/plugin.json', '.claude-plugin/marketplace.json']
/** With no repository to stop at: `<plugin>/skills/<group>/<skill>`. */
const LEVELS = 4

/** The folder and those above it, as far as they may be released with it. */
export function foldersAround(folder: string, repository: string | null): string[] {
  return repository ? ancestorsOf(folder, repository) : ancestorsOf(folder).slice(0, LEVELS)
}

/** The root of the plugin that the skill is part of. */
export function pluginOf(folder: string, repository: string | null): string | undefined {
  return foldersAround(folder, repository).find((each) => MANIFESTS.some((file) => existsSync(join(each, file))))
}
