import type { Profile } from '../profile'
import { endsEarlyAt, load, optOuts } from './loader'
import { template } from './template'

export const profile: Profile = {
  version: '2.1.358',
  leastVersion: '2.1.310',
  load,
  optOuts,
  endsEarlyAt,
  fields: [
    ...['when_to_use', 'disable-model-invocation', 'user-invocable', 'paths', 'disallowed-tools', 'context', 'agent'],
    ...['background', 'model', 'effort', 'argument-hint', 'arguments', 'hooks', 'shell', 'display-name'],
    ...['default-enabled', 'fallback'],
  ],
  template,
  variables: {
    CLAUDE_SKILL_DIR: 'always',
    CLAUDE_PROJECT_DIR: 'always',
    CLAUDE_SESSION_ID: 'always',
    CLAUDE_PLUGIN_ROOT: 'in-plugin',
    CLAUDE_PLUGIN_DATA: 'in-plugin',
  },
  configFolder: '.claude',
  ruleFile: 'CLAUDE.md',
}
