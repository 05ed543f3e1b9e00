import type { Profile } from '../profile'
import { load, optOuts } from './loader'

export const profile: Profile = {
  version: '0.24.4',
  leastVersion: '0.24.4',
  load,
  optOuts,
  fields: [
    ...['when_to_use', 'disable-model-invocation', 'user-invocable', 'paths', 'argument-hint', 'model', 'hooks'],
    ...['allowedTools', 'priority'],
  ],
  configFolder: '.qwen',
  ruleFile: 'QWEN.md',
}
