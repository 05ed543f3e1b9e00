import type { StagedSkill } from '../agent'

export function isOfPlugin({ plugin }: StagedSkill, given: string): boolean {
  return plugin !== undefined && given.startsWith(`${plugin.name}:`)
}

/**
 * A skill of the workspace's plugin, by the name that cases use. Claude Code lists it as `plugin:folder`, and also
 * takes `plugin:name` and the name alone. Any other name is returned as it is.
 */
export function plainName(skill: StagedSkill, given: string): string {
  if (!isOfPlugin(skill, given)) return given
  const own = given.slice(given.indexOf(':') + 1)
  return skill.plugin?.skillNames.get(own) ?? own
}
