// What an attempt may do. Qwen Code puts deny before ask before allow, so the user's own rules still hold.
import { isAbsolute, parse, relative } from 'node:path'
import { isInside, slashed } from '../../paths'
import type { Request, StagedSkill, Wanted } from '../agent'
import { scriptCommands, windowsCommands } from '../script-commands'
import { SHELL, WRITERS } from './tools'

export type Terms = Wanted & Pick<Request, 'mode' | 'mocks'> & Partial<Pick<Request, 'guarded'>>

/** These hand the task to another vendor's CLI, on the user's login there, and out of sight. */
const OTHER_AGENTS = ['agent(claude-code)', 'agent(codex)']
const WEB = ['web_fetch', 'web_search']
/** What it would take settings from at the next turn. */
const OWN_FILES = ['.qwen/**', '.agents/**', '.mcp.json', '.env']

/** Its rules have no escape that survives on Windows, so a sign of theirs becomes "any one character". */
const literal = (path: string): string => slashed(path).replace(/[*?[\]{}()!+@|$]/g, '?')

/** A rule's path starts at the workspace, unless it has two slashes. */
function ruleFor(folder: string, { workspace }: StagedSkill): string {
  const path = relative(workspace, folder)
  return isAbsolute(path) ? `/${literal(folder)}` : literal(path)
}

/** A subagent's edits are approved wherever they are, so only a denial keeps them in the workspace. */
function elsewhere(skill: StagedSkill): string {
  const { root } = parse(skill.workspace)
  return `Edit(/${ruleFor(root, skill)}/!(${literal(skill.workspace.slice(root.length))}/**))`
}

export function rulesFor(terms: Terms, skill: StagedSkill): Record<'allow' | 'deny', string[]> {
  const { mode, mocks, guarded = {}, allowsCommands } = terms
  const run = (command: string): string => `${SHELL}(${command})`
  const allow = [
    ...Object.keys(mocks?.servers ?? {}).map((name) => `mcp__${name}`),
    ...(mocks?.shell?.commands ?? []).map(run),
  ]
  const hidden = Object.values<string>(guarded).filter((folder) => !isInside(skill.workspace, folder))
  const deny = [...OTHER_AGENTS, ...hidden.map((folder) => `Read(/${ruleFor(folder, skill)}/**)`)]
  if (mode === 'live') return { allow, deny }
  // Headless, a tool that no rule names is not even offered. One that sets a timer would keep it from exiting.
  allow.push('skill', 'agent', ...WRITERS.map((tool) => `${tool}(/**)`))
  deny.push('cron_create', 'loop_wakeup')
  if (allowsCommands) return { allow: [...allow, SHELL, 'monitor', ...WEB], deny }
  return {
    allow: [...allow, ...[...scriptCommands(skill), ...windowsCommands(skill)].map(run)],
    deny: [...deny, ...WEB, elsewhere(skill), ...OWN_FILES.map((path) => `Edit(/${path})`)],
  }
}
