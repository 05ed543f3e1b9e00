// The two test installs of the agent CLIs. No other copy of an agent is ever run.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'

const PACKAGES = {
  claude: '@anthropic-ai/claude-code',
  codex: '@openai/codex',
  gemini: '@google/gemini-cli',
  opencode: 'opencode-ai',
}

const FOLDERS = {
  newest: join(import.meta.dirname, '../agents'),
  oldest: join(import.meta.dirname, '../agents/oldest'),
}

export const modulesOf = (install) => join(FOLDERS[install], 'node_modules')

export function versionOf(agent, install = 'newest') {
  return JSON.parse(readFileSync(join(FOLDERS[install], 'package.json'), 'utf8')).dependencies[PACKAGES[agent]]
}
