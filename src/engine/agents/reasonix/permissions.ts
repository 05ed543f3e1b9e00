// What the model may do in an attempt. By default Reasonix runs any command unasked, in a sandbox that has the network.
import { tmpdir } from 'node:os'
import { WORKSPACE } from '../../../domain/model/grant'
import type { Environment } from '../../process/environment'
import { findProgram } from '../../process/programs'
import { isWindows } from '../../process/windows'
import type { Request, Wanted } from '../agent'
import { isPlain } from '../grants'
import { HIDING, scriptCommands, windowsCommands } from '../script-commands'
import { keysFile, type Config } from './settings'

const COMMANDS_AND_WEB = ['Bash', 'web_fetch', 'web_search']
/** Each could start a program that no rule covers: at once, or when a follow-up starts Reasonix again. */
const SET_UP = ['install_source', 'install_skill', 'Edit(*reasonix.toml)', 'Edit(*.reasonix*)', 'Edit(*.mcp.json)']
/** A rule takes these for a pattern, or for its own end. */
const NOT_LITERAL = /[*?()]/
/** Windows takes a command line of 32,767 characters. A command whose rule does not fit is refused. */
const WINDOWS_RULES = 24_000

interface Permissions extends Pick<Config, 'permissions' | 'sandbox'> {
  readonly args: readonly string[]
}

/** A rule of this form covers no second command and no substitution. */
const beginning = (command: string): string[] => (NOT_LITERAL.test(command) ? [] : [`Bash(${command}:*)`])

export const canGrant = (command: string): boolean => isPlain(command) && !NOT_LITERAL.test(command)

/** Only the command line can allow what a rule asks about. */
function allowed({ mode, skill, grants = [], mocks }: Request): string[] {
  const granted = grants.flatMap(({ kind, value }) => {
    const command = value.replaceAll(WORKSPACE, skill.workspace)
    if (!canGrant(command)) return []
    return kind === 'script' ? beginning(command) : kind === 'command' ? [`Bash(${command})`] : []
  })
  const own = mode === 'live' ? granted : [...scriptCommands(skill), ...windowsCommands(skill)].flatMap(beginning)
  let left = isWindows() ? WINDOWS_RULES : Infinity
  const rules = [...(mocks?.shell?.commands ?? []).flatMap(beginning), ...own]
  return rules.map((rule) => `--allowed-tools=${rule}`).filter((arg) => (left -= arg.length + 8) > 0)
}

export function permissionsFor(user: Config, env: Environment, wanted: Wanted, request: Request): Permissions {
  const { mode, guarded } = request
  const { permissions, sandbox } = user
  const isLive = mode === 'live'
  const isFree = !isLive && wanted.allowsCommands
  const isTheirs = wanted.kind === 'mine' && (isLive || isFree)
  // With no bubblewrap it runs commands only with full access, in which nothing guards a file from them.
  const lacksSandbox = process.platform === 'linux' && !findProgram('bwrap', env)
  const isUnconfined = isFree && lacksSandbox && sandbox.forbid_read.length === 0 && sandbox.network !== false
  const { workspace_root: _, ...rest } = sandbox
  return {
    args: [`--permission-mode=${isUnconfined ? 'danger-full-access' : 'workspace-write'}`, ...allowed(request)],
    permissions: {
      ...permissions,
      allow: isTheirs ? permissions.allow : [],
      ask: [...(isLive ? permissions.ask : []), ...(isFree ? [] : [...COMMANDS_AND_WEB, ...SET_UP])],
      // Headless nobody can be asked, and our own rules would overrule theirs.
      deny: [
        ...permissions.deny,
        ...(isLive ? [] : permissions.ask),
        ...(isFree ? [] : HIDING.map((text) => `Bash(*${text}*)`)),
      ],
    },
    sandbox: {
      ...rest,
      ...(!isLive && !isFree && { network: false }),
      allow_write: [...(isTheirs ? sandbox.allow_write : []), ...(isFree ? [env.TMPDIR ?? tmpdir()] : [])],
      forbid_read: [...sandbox.forbid_read, guarded.source, guarded.data, keysFile(env)],
    },
  }
}
