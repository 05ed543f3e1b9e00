import type { Neighbour, SetupChoice } from './plan'

/** What an attempt's agent had around the skill. */
export interface Setup extends Pick<SetupChoice, 'kind' | 'rule' | 'sendsDescriptions' | 'allowsCommands'> {
  readonly neighbours: readonly Neighbour[]
  /** By name: those that were staged, and the user's own where the set-up keeps them. */
  readonly mcpServers: readonly string[]
  /** The user's own skills that the agent listed. */
  readonly userSkills: readonly string[]
  /** `mine` had to be `clean` plus copies of those, since the user's copy of the skill would have won. */
  readonly usesCopies: boolean
  /** What the agent could not hide from the model. */
  readonly notHidden: readonly string[]
}

export function setupLabel(setup: Setup): string {
  const list = (name: string, items: readonly string[]): string | false =>
    items.length > 0 && `${name}: ${items.join(', ')}`
  const parts = [
    setup.usesCopies ? 'mine, as clean plus copies of your skills' : setup.kind,
    list('your skills', setup.userSkills),
    list(
      'neighbours',
      setup.neighbours.map(({ name }) => name),
    ),
    setup.rule !== '' && 'a routing rule',
    list('MCP servers', setup.mcpServers),
    setup.sendsDescriptions && 'descriptions always sent',
    setup.allowsCommands && 'any command allowed',
    list('not hidden', setup.notHidden),
  ]
  return parts.filter(Boolean).join('; ')
}

/** The required servers that this set-up does not have. A plugin's server has the plugin's name before its own. */
export function hiddenServers(required: readonly string[], { mcpServers }: Pick<Setup, 'mcpServers'>): string[] {
  const plain = (name: string): string => `_${name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '_')}`
  return required.filter((name) => !mcpServers.some((server) => plain(server).endsWith(plain(name))))
}
