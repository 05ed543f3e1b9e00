import type { Profile } from '../profile'
import { load, optOuts } from './loader'

export const profile: Profile = {
  version: '2.1.0',
  leastVersion: '2.1.0',
  load,
  optOuts,
  unescapableIn: (line) =>
    [...line.matchAll(/\$(\d+(?!\w)|ARGUMENTS)/g)].map(({ 0: written, index }) => ({ written, index })),
  fields: [
    ...['when_to_use', 'when-to-use', 'whenToUse', 'type', 'arguments', 'has-sub-skill', 'hasSubSkill'],
    ...['disable-model-invocation', 'disable_model_invocation', 'disableModelInvocation'],
  ],
  variables: { KIMI_SKILL_DIR: 'always', KIMI_SESSION_ID: 'always' },
  configFolder: '.kimi-code',
  configFiles: ['.agents/agents'],
  ruleFile: 'AGENTS.md',
}
