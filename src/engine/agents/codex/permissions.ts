// What a command may do in an attempt: never more than the user's own settings let it.
import { join } from 'node:path'
import type { Request, Wanted } from '../agent'
import { isTable, layered, mapValues, tableAt, type Config } from './config'

const OURS = 'skillwalk'
/** Where the built-in profile lets commands write, besides the workspace. */
const TEMPORARY = { ':tmpdir': 'write', ':slash_tmp': 'write' }
const NO_GUARDS = [undefined, null, ':workspace', ':danger-full-access'] as readonly unknown[]

function profileNamed(name: unknown, profiles: Config): Config {
  if (name === ':workspace') return { filesystem: TEMPORARY }
  if (typeof name !== 'string') return {}
  // Taking it out ends a circle, which Codex reports itself.
  const { [name]: profile, ...others } = profiles
  return isTable(profile) ? layered(profileNamed(profile.extends, others), profile) : {}
}

/** Undefined for what is no rule, such as a limit, which the profile inherits. */
function readOnly(access: unknown): unknown {
  if (isTable(access)) return mapValues(access, readOnly)
  return access === 'write' ? 'read' : typeof access === 'string' ? access : undefined
}

/** The user's profile with its denials, less the network and all writing outside the workspace. */
function narrowed(name: string, profiles: Config): Config {
  const theirs = profileNamed(name, profiles)
  const profile = {
    extends: name,
    filesystem: mapValues(tableAt(theirs, 'filesystem'), (access, path) =>
      path === ':workspace_roots' ? access : readOnly(access),
    ),
    workspace_roots: mapValues(tableAt(theirs, 'workspace_roots'), () => false),
    network: { enabled: false },
  }
  return { default_permissions: OURS, permissions: { [OURS]: profile } }
}

export function isReadOnly({ sandbox_mode: mode, default_permissions: profile }: Config): boolean {
  return mode === 'read-only' || profile === ':read-only'
}

function sandbox(theirs: Config, { allowsCommands, hasNoTools }: Wanted, { mode, skill }: Request): Config {
  const { default_permissions: profile } = theirs
  const isConfined = mode === 'headless' && !allowsCommands
  if (hasNoTools || isReadOnly(theirs)) return { sandbox_mode: 'read-only' }
  // A `sandbox_mode` of ours would turn their profile off, and with it every path that it denies.
  if (typeof profile === 'string' && !NO_GUARDS.includes(profile)) {
    const profiles = tableAt(theirs, 'permissions')
    return isConfined && profile in profiles ? narrowed(profile, profiles) : { default_permissions: profile }
  }
  // The other attempts' workspaces are in the temporary folder.
  const limits = isConfined && { writable_roots: [], exclude_slash_tmp: true, exclude_tmpdir_env_var: true }
  // It keeps `.git` read-only, unless that is a root of its own.
  const { writable_roots: roots } = tableAt(theirs, 'sandbox_workspace_write')
  const git = skill.hasRepository && { writable_roots: [roots ?? [], join(skill.workspace, '.git')].flat() }
  const headless = { sandbox_workspace_write: { network_access: allowsCommands, ...git, ...limits } }
  return { sandbox_mode: 'workspace-write', ...(mode === 'headless' && headless) }
}

export function permissions(theirs: Config, wanted: Wanted, request: Request): Config {
  // A table lists the kinds of request that they have Codex refuse without asking.
  const live = isTable(theirs.approval_policy) ? {} : { approval_policy: 'on-request' }
  return {
    ...sandbox(theirs, wanted, request),
    ...(request.mode === 'live' ? live : { approval_policy: 'never' }),
    approvals_reviewer: 'user',
  }
}

/** A command that a rule allows runs outside the sandbox. In this text, only the rules that forbid or ask still count. */
export function withoutAllowRules(rules: string): string {
  // Not translated: code in the language of Codex’s rules.
  const guard = [
    'def guard_rule(pattern, decision = "allow", **more):',
    '    if decision != "allow":',
    '        prefix_rule(pattern = pattern, decision = decision, **more)',
  ]
  return [...guard, rules.replace(/\bprefix_rule(?=\s*\()/g, 'guard_rule')].join('\n')
}
