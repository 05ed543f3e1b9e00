import { basename } from 'node:path'
import type { StagedSkill } from '../agent'

/**
 * A skill of the workspace's plugin, by the name that cases use. Claude Code lists it as `plugin:folder`, and also
 * takes `plugin:name` and the name alone. Any other name is returned as it is.
 */
export function plainName({ plugin, name, folder }: StagedSkill, given: string): string {
  if (!plugin || !given.startsWith(`${plugin.name}:`)) return given
  const own = given.slice(plugin.name.length + 1)
  return own === basename(folder) ? name : own
}
