import type { Profile } from '../profile'
import { load, optOuts } from './loader'

export const profile: Profile = {
  version: '1.0.102',
  leastVersion: '1.0.102',
  load,
  optOuts,
  fields: ['disable-model-invocation', 'user-invocable', 'argument-hint'],
  // The rest of .github, such as its workflows, belongs to the project.
  configFolder: '.github/copilot',
  configFiles: ['skills', 'agents', 'hooks', 'extensions', 'instructions', 'mcp.json', 'lsp.json'].map(
    (name) => `.github/${name}`,
  ),
  ruleFile: '.github/copilot-instructions.md',
}
