import type { Neighbour, SetupChoice } from './plan'
import { counted } from './words'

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
  /** `mine` had to be `clean` plus copies of those, since the user's copy of the skill would have won. */
  readonly usesCopies: boolean
  /** What the agent could not hide from the model. */
  readonly notHidden: readonly string[]
}

function listed(name: string, items: readonly string[]): string | false {
  return items.length > 0 && `${name}: ${items.join(', ')}`
}

function extrasOf({
  rule,
  sendsDescriptions,
  allowsCommands,
  allowsUnconfined,
}: SetupChoice | Setup): (string | false)[] {
  return [
    rule !== '' && 'a routing rule',
    sendsDescriptions && 'descriptions always sent',
    allowsCommands && 'any command allowed',
    allowsUnconfined && 'generated code may run unconfined',
  ]
}

export function setupChoiceLabel(choice: SetupChoice): string {
  const { kind, neighbours, mcpFile } = choice
  const staged = [neighbours.length > 0 && counted(neighbours.length, 'neighbour'), mcpFile !== null && 'MCP servers']
  return [kind, ...staged, ...extrasOf(choice)].filter(Boolean).join(', ')
}

export function setupLabel(setup: Setup): string {
  const parts = [
    setup.usesCopies ? 'mine, as clean plus copies of your skills' : setup.kind,
    listed('your skills', setup.userSkills),
    listed(
      'neighbours',
      setup.neighbours.map(({ name }) => name),
    ),
    listed('MCP servers', setup.mcpServers),
    ...extrasOf(setup),
    listed('not hidden', setup.notHidden),
  ]
  return parts.filter(Boolean).join('; ')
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
