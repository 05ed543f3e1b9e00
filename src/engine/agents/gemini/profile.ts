import { asXml, UNREADABLE, type Profile } from '../profile'

export const profile: Profile = {
  version: '0.72.0',
  leastVersion: '0.72.0',
  // Not broken YAML, which it reads line by line.
  drops: [...UNREADABLE, 'no-name', 'no-description'],
  entry: asXml,
  configFolder: '.gemini',
  ruleFile: 'GEMINI.md',
}
