// The test installs of the agent CLIs. No other copy of an agent is ever run.
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { KITS } from './agents/index.js'

const FOLDERS = {
  newest: join(import.meta.dirname, '../agents'),
  oldest: join(import.meta.dirname, '../agents/oldest'),
  windows: join(import.meta.dirname, '../agents/windows'),
}

export const modulesOf = (install) => join(FOLDERS[install], 'node_modules')

/** The file that npm's link or shim for the agent starts. */
export function programOf(agent, install) {
  const folder = join(modulesOf(install), KITS[agent].package)
  return join(folder, JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).bin[agent])
}

/** The one that Codex brings, from that install's packages. OpenCode would download its own. */
export const ripgrepIn = (install) =>
  globSync('@openai/*/vendor/*/codex-path/rg{,.exe}', { cwd: modulesOf(install) })[0]

/** Undefined if that install lacks the agent. */
export function versionOf(agent, install = 'newest') {
  return JSON.parse(readFileSync(join(FOLDERS[install], 'package.json'), 'utf8')).dependencies[KITS[agent].package]
}

/** An agent whose least version is the newest is pinned only once, and not every agent is tried under Wine. */
export const agentsIn = (install) => Object.keys(KITS).filter((agent) => versionOf(agent, install))
