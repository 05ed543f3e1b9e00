import { asXml, UNREADABLE, type Profile } from '../profile'

export const profile: Profile = {
  version: '1.19.5',
  leastVersion: '1.19.5',
  drops: [...UNREADABLE, 'broken-yaml', 'no-name', 'no-description'],
  entry: asXml,
  configFolder: '.opencode',
  configFiles: ['opencode.json', 'opencode.jsonc'],
  ruleFile: 'AGENTS.md',
}
