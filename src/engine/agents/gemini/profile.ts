import type { Profile } from '../profile'
import { load } from './loader'

export const profile: Profile = {
  version: '0.72.0',
  leastVersion: '0.61.0',
  load,
  configFolder: '.gemini',
  ruleFile: 'GEMINI.md',
}
