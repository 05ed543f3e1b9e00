import type { Profile } from '../profile'
import { load, optOuts, POLICY } from './loader'

const MCP_SERVER = /type:\s*["']?mcp["']?\s+value:\s*["']?([^"'\n]+)/g

export const profile: Profile = {
  version: '0.177.4',
  leastVersion: '0.156.1',
  listsInnerSkills: true,
  load,
  optOuts,
  skillFile: { path: POLICY, serversIn: (text) => [...text.matchAll(MCP_SERVER)].map(([, name = '']) => name) },
  configFolder: '.codex',
  ruleFile: 'AGENTS.md',
}
