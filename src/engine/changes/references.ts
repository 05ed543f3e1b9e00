import { existsSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { findMentions } from '../checks/mentions'
import { OWN_FOLDER } from '../checks/resolve'
import { isInside } from '../paths'
import { pluginOf } from '../skills/plugin'
import type { SkillSource } from '../skills/source'

const PLUGIN_ROOT = /^\$\{?\w*PLUGIN_ROOT\}?\//
/** In a script, a path is in quotes or has no space. This also finds a folder's, which has no extension. */
const LEADS_OUT =
  /(?<=(["'`]))\.\.[/\\][^"'`\n]{1,300}(?=\1)|(?:\$\{?\w*PLUGIN_ROOT\}?|\.\.)[/\\][^\s"'`()<>[\]{},;:|*?#，。；：、（）]{1,300}/g

/** The files and folders outside a skill that its instructions and scripts name. They need not exist. */
export function referencesOf({ folder, repository, texts, mainFile }: SkillSource): string[] {
  const plugin = pluginOf(folder, repository)
  return [...texts.values()]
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
