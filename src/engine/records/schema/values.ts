// Not translated: the published schema is in English.
import { z } from 'zod'
import { AGENT_IDS } from '../../../domain/model/agent'
import { GRANT_KINDS } from '../../../domain/model/grant'
import { VERDICTS } from '../../../domain/model/review'

export const { looseObject: object, array } = z
export const [text, flag, number, id, time] = [
  z.string(),
  z.boolean(),
  z.number(),
  z.uuid(),
  z.iso.datetime({ precision: 3 }),
]
export const [texts, agent, verdict] = [array(text), z.enum(AGENT_IDS), z.enum(VERDICTS)]
export const hash = text.regex(/^[\da-f]{64}$/)
/** The message of zod's issue, by which the reader knows it. */
export const PATH_OUTSIDE = 'path-outside'
/** An attempt's files can be unpacked under these. */
export const path = text.regex(/^(?![/\\]|[A-Za-z]:[/\\])(?![^]*(?:^|[/\\])\.\.(?:[/\\]|$))/, PATH_OUTSIDE)
export const result = z.enum(['pass', 'fail', 'not-measured'])
export const phrases = z
  .record(text, z.unknown())
  .describe('For a text field beside it, the `code` and `values` from which Skillwalk says that text in any language')
  .meta({ id: 'phrases' })
  .optional()
export const message = { code: text.optional(), message: text, phrases }
export const problem = { ...message, remedy: text }
export const neighbours = array(object({ name: text, revisionId: hash, isLibrary: z.literal(true).optional() }))
export const grant = { kind: z.enum(GRANT_KINDS), value: text }

export const Revision = object({
  id: hash,
  version: text.nullable(),
  triggering: hash,
  instructions: hash,
  files: hash,
}).meta({ id: 'revision' })

export const flags = {
  kind: z.enum(['clean', 'mine']),
  sendsDescriptions: flag,
  allowsCommands: flag,
  allowsUnconfined: flag,
}
export const chosen = { ...flags, rule: text }
