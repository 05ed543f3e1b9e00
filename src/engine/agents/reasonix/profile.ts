import type { Profile } from '../profile'
import { load, optOuts } from './loader'

export const profile: Profile = {
  version: '1.38.11',
  leastVersion: '1.38.11',
  takesOtherFileNames: true,
  load,
  optOuts,
  fields: [
    ...['context', 'agent', 'runAs', 'model', 'effort', 'read-only', 'invocation'],
    ...['triggers', 'negative-triggers', 'auto-use', 'needs-fresh-data'],
  ],
  configFolder: '.reasonix',
  configFiles: ['reasonix.toml', '.agent/skills'],
  ruleFile: 'AGENTS.md',
  otherRuleFiles: ['REASONIX.md'],
}
