import type { Command, CommanderError, Option } from 'commander'
import type { Phrase } from '../domain/model/phrase'
import type { Problem } from '../domain/model/problem'
import type { Code } from '../messages/code'
import { anyOf, phrase, sentences } from '../messages/phrase'
import { Refusal } from '../messages/problem'

/** Thrown by an option's parser, with what to give instead. */
export class BadValue extends Error {
  constructor(readonly remedy: Phrase) {
    super()
  }
}

const optionsOf = (command: Command): Option[] => [...command.options, ...command.commands.flatMap(optionsOf)]

/** A parser does not know its flag, and commander's own check of choices refuses in English. */
export function refuseBadValues(program: Command): void {
  // Two commands may share an option.
  for (const option of new Set(optionsOf(program))) {
    const { parseArg, argChoices: choices } = option
    if (!parseArg) continue
    option.argParser((text: string, earlier: unknown) => {
      try {
        return parseArg.call(option, text, earlier)
      } catch (error) {
        throw new Refusal({
          message: phrase('usage.bad-value', { flag: option.long, text }),
          remedy: error instanceof BadValue ? error.remedy : phrase('usage.give-choice', { choices }),
        })
      }
    })
  }
}

const CODES: Partial<Record<string, Code>> = {
  'commander.missingArgument': 'usage.missing-argument',
  'commander.optionMissingArgument': 'usage.missing-value',
  'commander.missingMandatoryOptionValue': 'usage.missing-option',
  'commander.conflictingOption': 'usage.conflict',
  'commander.unknownOption': 'usage.unknown-option',
  'commander.excessArguments': 'usage.too-many-arguments',
}

/** Commander gives a code, but the names that the error is about are only in its English message. */
export function usageProblem({ code, message }: CommanderError): Problem {
  const [first, second] = [...message.matchAll(/'(.*?)'(?=\s|$)/g)].map(([, name]) => name)
  const given = /got \d+: (.*)\.$/s.exec(message)?.[1]
  const similar = /\(Did you mean (?:one of )?(.+)\?\)$/.exec(message)?.[1]?.split(', ')
  return {
    message: phrase(CODES[code] ?? 'usage.other', { first, second, given, message }),
    remedy: sentences(similar && phrase('usage.did-you-mean', { names: anyOf(similar) }), phrase('usage.see-help')),
  }
}
