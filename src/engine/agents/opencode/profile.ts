import type { Profile } from '../profile'
import { load } from './loader'

export const profile: Profile = {
  version: '1.19.5',
  leastVersion: '1.18.18',
  listsInnerSkills: true,
  load,
  configFolder: '.opencode',
  configFiles: ['opencode.json', 'opencode.jsonc'],
  ruleFile: 'AGENTS.md',
}
