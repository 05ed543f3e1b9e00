import { join } from 'node:path'
import { Refusal } from '../../../messages/problem'
import { readText } from '../../files/text'
import { SKILL_FILE } from '../../skills/discovery'
import { parseSkillText } from '../../skills/front-matter'
import type { Cli, Place, Wanted } from '../agent'
import { SKILLS_FOLDER, stagedIn } from './home'
import type { Listing } from './listing'
import { userSettings } from './settings'

/** A live attempt is followed by hooks. Against the user's setting, they are turned on only if no others would run. */
export function refusalOfHooks({ env }: Cli, { kind }: Wanted, place: Place, listing: Listing): Refusal | null {
  const hasHooks = (name: string): boolean =>
    parseSkillText(readText(join(place.workspace, SKILLS_FOLDER, name, SKILL_FILE))).fields.has('hooks')
  if (listing.hasOnlyManagedHooks) {
    return new Refusal({
      message:
        'Your organisation’s Claude Code settings have `allowManagedHooksOnly`, and Skillwalk follows a live attempt by hooks.',
      remedy: 'Sample the cases, which needs no hook, or use the manual agent.',
    })
  }
  if (userSettings(env).disableAllHooks === true && (kind === 'mine' || stagedIn(place).some(hasHooks))) {
    return new Refusal({
      message: 'Your Claude Code settings have `disableAllHooks`, and Skillwalk follows a live attempt by hooks.',
      remedy: 'Sample the cases, which needs no hook, or take that setting out.',
    })
  }
  return null
}
