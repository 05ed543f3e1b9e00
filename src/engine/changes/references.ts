import { existsSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { findMentions } from '../checks/mentions'
import { OWN_FOLDER } from '../checks/resolve'
import { isInside } from '../paths'
import type { SkillContent } from '../skills/content'
import { pluginOf } from '../skills/plugin'
import { SETTINGS_FILES } from '../skills/settings'

const PLUGIN_ROOT = /^\$\{?\w*PLUGIN_ROOT\}?\//
/** In a script, a path is in quotes or has no space. This also finds a folder's, which has no extension. */
const LEADS_OUT =
  /(?<=(["'`]))\.\.[/\\][^"'`\n]{1,300}(?=\1)|(?:\$\{?\w*PLUGIN_ROOT\}?|\.\.)[/\\][^\s"'`()<>[\]{},;:|*?#，。；：、（）]{1,300}/g

/** The files and folders outside a skill that its instructions and scripts name. They need not exist. */
export function referencesOf({ folder, repository, texts, mainFile, settings }: SkillContent): string[] {
  const plugin = pluginOf(folder, repository)
  // The other paths in its settings are known by their keys.
  const command = { path: '', realPath: join(folder, mainFile), text: [settings.scripts.command].flat().join(' ') }
  return [...texts.values(), command]
    .filter(({ path }) => !SETTINGS_FILES.includes(path))
    .flatMap(({ path, realPath, text }) => {
      const isParsed = path === mainFile || (path.endsWith('.md') && text.includes('../'))
      const written = [
        ...[...text.matchAll(LEADS_OUT)].map(([found]) => found.replace(/(?<=[^./\\])\.+$/, '')),
        ...(isParsed ? findMentions(text).map((mention) => mention.path) : []),
      ]
      return [...new Set(written)].flatMap((each) => {
        const named = each.replace(/\\+/g, '/').replace(OWN_FOLDER, '')
        if (PLUGIN_ROOT.test(named)) return plugin ? join(plugin, named.replace(PLUGIN_ROOT, '')) : []
        if (named.includes('../')) return [folder, dirname(realPath)].map((base) => resolve(base, named))
        // An agent that works in the repository finds a path from its root too.
        return repository && named.includes('/') && !existsSync(join(folder, named)) ? join(repository, named) : []
      })
    })
    .filter((path) => !isInside(path, folder) && !isInside(folder, path))
}

/** Such as `shared/lib/util.py`. */
const BARE_PATH = /(?<![\p{L}\d_./-])[\p{L}\d_.-]{1,80}(?:\/[\p{L}\d_.-]{1,80}){1,12}(?<=\.\w+)/gu

/** The files that its other pages and its scripts may name from the repository's root. They are not parsed, so many are none. */
export function rootPathsOf({ folder, repository, texts, belonging }: SkillContent): string[] {
  if (!repository) return []
  const written = belonging.files.flatMap(({ path }) => texts.get(path)?.text.match(BARE_PATH) ?? [])
  return [...new Set(written)]
    .filter((path) => !path.includes('../') && !existsSync(join(folder, path)))
    .map((path) => join(repository, path))
}
