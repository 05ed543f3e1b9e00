import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { Refusal, refusal } from '../../../messages/problem'
import { readText } from '../../files/text'
import { SKILL_FILE } from '../../skills/discovery'
import { parseSkillText } from '../../skills/front-matter'
import type { Cli, Place, StagedSkill, Wanted } from '../agent'
import { SKILLS_FOLDER, stagedIn } from './home'
import type { Listing } from './listing'
import { userSettings } from './settings'

/** A live attempt is followed by hooks. Against the user's setting, they are turned on only if no others would run. */
export function refusalOfHooks({ env }: Cli, { kind }: Wanted, place: Place, listing: Listing): Refusal | null {
  const hasHooks = (name: string): boolean =>
    parseSkillText(readText(join(place.workspace, SKILLS_FOLDER, name, SKILL_FILE))).fields.has('hooks')
  if (listing.hasOnlyManagedHooks) {
    return refusal('claude.managed-hooks-only')
  }
  if (userSettings(env).disableAllHooks === true && (kind === 'mine' || stagedIn(place).some(hasHooks))) {
    return refusal('claude.hooks-off')
  }
  return null
}

/** A plugin that ran without its hooks would be judged on what it was kept from doing. */
export function refuseWithoutPluginHooks({ env }: Cli, { plugin }: StagedSkill, listing: Listing): void {
  const areOff = listing.hasOnlyManagedHooks || userSettings(env).disableAllHooks === true
  if (areOff && plugin && existsSync(join(plugin.folder, 'hooks'))) throw refusal('workspaces.hooks-off')
}
