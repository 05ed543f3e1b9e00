import { isDeepStrictEqual } from 'node:util'
import type { Command } from 'commander'
import { Refusal } from '../messages/problem'

export function givenTwice(flag: string, first: string, second: string): Refusal {
  return new Refusal({
    message: `${flag} takes one value, and was given both “${first}” and “${second}”.`,
    remedy: 'Leave one out, or run the command once for each.',
  })
}

/** Otherwise the last value would win in silence. A flag that gathers its values in a list may be repeated. */
export function refuseRepeats(command: Command): void {
  for (const option of command.options) {
    let first: { readonly text: string; readonly value: unknown } | undefined
    command.on(`option:${option.name()}`, (text: string | null | undefined) => {
      const given = { text: text ?? '', value: command.getOptionValue(option.attributeName()) as unknown }
      first ??= given
      if (Array.isArray(given.value) || isDeepStrictEqual(first.value, given.value)) return
      throw givenTwice(`--${option.name()}`, first.text, given.text)
    })
  }
  command.commands.forEach(refuseRepeats)
}
