// What an adapter is told of an attempt's mocks.
import type { Environment } from '../process/environment'
import type { McpServers } from './mcp'

/** What puts mocks in place of commands. */
export interface MockShell {
  readonly commands: readonly string[]
  /** For the agent's commands to start with. */
  readonly variables: Environment
  /** Sourced in a shell, it does the same. */
  readonly script: string
  /** The folder that a sandbox must let them write to. */
  readonly mailbox: string
}

export interface Mocks {
  readonly servers: McpServers
  readonly shell: MockShell | null
}

/** What is mocked wherever the agent is about to start. */
export interface Mocked {
  /** The real ones of these names must not start. */
  readonly servers: readonly string[]
  readonly hasCommands: boolean
}

interface WithServers {
  readonly mcpServers: McpServers
  readonly requiredServers?: readonly string[]
  readonly mocked?: Mocked | undefined
}

/** The choices for one attempt. Each mock takes the place of the server of its name, and the agent waits for it. */
export function withMocks<Wanted extends WithServers>(wanted: Wanted, mocks: Mocks | undefined): Wanted {
  if (!mocks) return wanted
  const servers = Object.keys(mocks.servers)
  return {
    ...wanted,
    mcpServers: { ...wanted.mcpServers, ...mocks.servers },
    requiredServers: [...(wanted.requiredServers ?? []), ...servers],
    mocked: { servers: [...(wanted.mocked?.servers ?? []), ...servers], hasCommands: mocks.shell !== null },
  }
}

export function withoutMocked<Server>(
  servers: Readonly<Record<string, Server>>,
  mocked: Mocked | undefined,
): Record<string, Server> {
  return Object.fromEntries(Object.entries(servers).filter(([name]) => !mocked?.servers.includes(name)))
}

/** For an agent that runs git itself, which must stay real. Its commands run in bash, which puts the mocks first anyway. */
export function mockVariables(mocks: Mocks | undefined): Environment {
  const { variables = {}, commands = [] } = mocks?.shell ?? {}
  const { PATH, ...forShells } = variables
  // A first bash whose input is a socket, as Node gives it, reads ~/.bashrc in place of BASH_ENV.
  return { ...(commands.includes('git') ? forShells : variables), ...(commands.length > 0 && { SHLVL: '1' }) }
}
