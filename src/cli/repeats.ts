import { isDeepStrictEqual } from 'node:util'
import type { Command } from 'commander'
import { refusal } from '../messages/problem'

/** Otherwise the last value would silently win. A flag that gathers its values in a list may be repeated. */
export function refuseRepeats(command: Command): void {
  for (const option of command.options) {
    let first: { readonly text: string; readonly value: unknown } | undefined
    command.on(`option:${option.name()}`, (text: string | null | undefined) => {
      const given = { text: text ?? '', value: command.getOptionValue(option.attributeName()) as unknown }
      first ??= given
      if (Array.isArray(given.value) || isDeepStrictEqual(first.value, given.value)) return
      throw refusal('usage.given-twice', { flag: `--${option.name()}`, first: first.text, second: given.text })
    })
  }
  command.commands.forEach(refuseRepeats)
}
