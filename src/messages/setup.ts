import type { SetupChoice } from '../domain/model/plan'
import type { Attempt } from '../domain/model/run'
import type { Setup } from '../domain/model/setup'
import { notHiddenLabel } from './agent'
import { withCommas, withSemicolons } from './joined'
import { say, words, type Code } from './say'

export function purposeLabel(purpose: Attempt['purpose']): string {
  return say(`purpose.${purpose}`)
}

export function effortLabel(effort: string | null): string {
  return effort ?? say('effort.default')
}

function listed(code: Code, names: readonly string[]): string | false {
  return names.length > 0 && say(code, { names })
}

function extrasOf(setup: SetupChoice | Setup): (string | false)[] {
  return [
    setup.rule !== '' && say('setup.rule'),
    setup.sendsDescriptions && say('setup.descriptions'),
    setup.allowsCommands && say('setup.commands'),
    setup.allowsUnconfined && say('setup.unconfined'),
  ]
}

export function setupChoiceLabel(choice: SetupChoice): string {
  const { kind, neighbours, mcpFile } = choice
  const staged = [
    neighbours.length > 0 && say('setup.neighbour-count', { count: neighbours.length }),
    mcpFile !== null && say('setup.mcp-file'),
  ]
  return words(withCommas(say(`setup.${kind}`), ...staged, ...extrasOf(choice)))
}

export function setupLabel(setup: Setup): string {
  const neighbours = setup.neighbours.map(({ name, isLibrary }) => (isLibrary ? say('target.library', { name }) : name))
  const parts = [
    say(`setup.${setup.usesCopies ? 'copies' : setup.kind}`),
    listed('setup.user-skills', setup.userSkills),
    listed('setup.neighbours', neighbours),
    listed('setup.servers', setup.mcpServers),
    ...extrasOf(setup),
    listed('setup.not-hidden', setup.notHidden.map(notHiddenLabel)),
  ]
  return words(withSemicolons(...parts))
}
