// A zod issue's message has to be a string, so a phrase travels through it as JSON.
import type { z } from 'zod'
import { parseJson } from '../../domain/model/json'
import { isPhrase, type Phrase, type Wording } from '../../domain/model/phrase'
import { phrase } from '../../messages/phrase'

/** For a schema's own message, in a file that `readYamlFile` reads. */
export const asIssue = (said: Phrase): string => JSON.stringify(said)

export function wordingOfIssue({ message }: z.core.$ZodIssue): Wording {
  const said = parseJson(message)
  return isPhrase(said) ? said : message
}

function phraseFor(issue: z.core.$ZodRawIssue): Phrase {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined
        ? phrase('yaml-value.missing')
        : phrase('yaml-value.wrong-type', { type: issue.expected })
    case 'invalid_value':
      return phrase('yaml-value.not-one-of', { values: issue.values.map(String) })
    case 'too_big':
      return phrase('yaml-value.too-big', { type: issue.origin, limit: Number(issue.maximum) })
    case 'too_small':
      if (!issue.inclusive) return phrase('yaml-value.not-above', { limit: Number(issue.minimum) })
      return phrase('yaml-value.too-small', { type: issue.origin, limit: Number(issue.minimum) })
    default:
      return phrase('yaml-value.not-allowed')
  }
}

/** Replaces zod's English where a schema has no message of its own. */
export const ownIssues: z.core.$ZodErrorMap = (issue) => asIssue(phraseFor(issue))
