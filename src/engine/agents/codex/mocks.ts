import type { Launch, Wanted } from '../agent'
import { withMocks, type Mocks } from '../mocked'
import { tableAt, type Config } from './config'

const ALIAS = 'local_'

interface Configs {
  /** The user's config.toml. */
  readonly file: Config
  /** That, with what the machine's own files add. */
  readonly theirs: Config
}

function without(config: Config, names: readonly string[]): Config {
  const kept = Object.entries(tableAt(config, 'mcp_servers')).filter(([name]) => !names.includes(name))
  return names.length === 0 ? config : { ...config, mcp_servers: Object.fromEntries(kept) }
}

/**
 * Codex would merge a mock's settings into those of the real server of its name. So the real one is taken out of our copy
 * of the user's file. Where there is no copy, it is turned off and the mock gets another name.
 */
export function besideMocks(
  { file, theirs }: Configs,
  asked: Wanted,
  mocks: Mocks | undefined,
  isCopied: boolean,
): Configs & { readonly wanted: Wanted; readonly off: Config; readonly aliased: readonly string[] } {
  const has = (config: Config, name: string): boolean => Object.hasOwn(tableAt(config, 'mcp_servers'), name)
  const real = withMocks(asked, mocks).mocked?.servers.filter((name) => has(theirs, name)) ?? []
  const aliased = real.filter((name) => !isCopied || !has(file, name))
  const servers = Object.entries(mocks?.servers ?? {}).map(
    ([name, server]) => [aliased.includes(name) ? ALIAS + name : name, server] as const,
  )
  return {
    ...{ file: without(file, real), theirs: without(theirs, real), aliased },
    wanted: withMocks(asked, mocks && { ...mocks, servers: Object.fromEntries(servers) }),
    off: { mcp_servers: Object.fromEntries(aliased.map((name) => [name, { enabled: false }])) },
  }
}

/** Its calls are recorded under the mock's own name. */
export function unaliased(launch: Launch, aliased: readonly string[]): Launch {
  const own = (text: string): string =>
    aliased.reduce((now, name) => now.replace(`mcp__${ALIAS}${name}__`, `mcp__${name}__`), text)
  const read: Launch['read'] = () => {
    const output = launch.read()
    const observations = output.observations.map((each) =>
      each.type === 'tool-call' ? { ...each, tool: own(each.tool), summary: own(each.summary) } : each,
    )
    return { ...output, observations }
  }
  return aliased.length > 0 ? { ...launch, read } : launch
}

/** `config` is all that the attempt would otherwise get, and `guards` our part of it. */
export function mockShell(mocks: Mocks | undefined, config: Config, guards: Config): Config {
  if (!mocks?.shell) return {}
  const { variables, mailbox } = mocks.shell
  const { default_permissions: profile } = guards
  const { writable_roots: roots } = tableAt(config, 'sandbox_workspace_write')
  const { include_only: only } = tableAt(config, 'shell_environment_policy')
  const isNarrowed = Array.isArray(only) && only.length > 0
  return {
    shell_environment_policy: {
      set: variables,
      ...(isNarrowed && { include_only: [only, Object.keys(variables)].flat() }),
    },
    // A snapshot of the user's shell is applied last, with its own PATH and aliases.
    features: { shell_snapshot: false },
    ...(typeof profile === 'string' && !profile.startsWith(':')
      ? { permissions: { [profile]: { filesystem: { [mailbox]: 'write' } } } }
      : { sandbox_workspace_write: { writable_roots: [roots ?? [], mailbox].flat() } }),
  }
}
