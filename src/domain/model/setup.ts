import type { Neighbour, SetupChoice } from './plan'

/** What an attempt's agent had around the skill. */
export interface Setup extends Pick<
  SetupChoice,
  'kind' | 'rule' | 'sendsDescriptions' | 'allowsCommands' | 'allowsUnconfined'
> {
  readonly neighbours: readonly Neighbour[]
  /** By name: those that were staged, and the user's own where the set-up keeps them. */
  readonly mcpServers: readonly string[]
  /** The user's own skills that the agent listed. */
  readonly userSkills: readonly string[]
  /** In attempts of earlier releases, `mine` could be `clean` plus copies of those. */
  readonly usesCopies: boolean
  /** What the agent could not hide from the model. */
  readonly notHidden: readonly string[]
}

/** A plugin's server has the plugin's name before its own. */
export function isServer(required: string, server: string): boolean {
  const plain = (name: string): string => `_${name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '_')}`
  return plain(server).endsWith(plain(required))
}

/** The required servers that are not among these. */
export function hiddenServers(required: readonly string[], servers: readonly string[]): string[] {
  return required.filter((name) => !servers.some((server) => isServer(name, server)))
}
