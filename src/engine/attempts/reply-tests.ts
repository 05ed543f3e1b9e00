import { KINDS } from '../../domain/judge/expectations'
import type { Validate } from '../../domain/judge/expectations/json'
import type { Case } from '../../domain/model/case'
import type { Observation } from '../../domain/model/evidence'
import { LIMITS } from '../../domain/model/limits'
import { messageOf } from '../../domain/model/problem'
import { clip } from '../../domain/model/words'
import { againstClock } from '../files/clock'
import { loadSchemaCheck } from '../files/json-schema'
import { unknown, worded } from './tested'

export type ReplyTests = (reply: string) => Observation[]

/** Runs a case's regular expressions and schemas against the clock. Their results become evidence, and never run again. */
export async function replyTestsOf({ expectations }: Case): Promise<ReplyTests> {
  const check = expectations.some(({ kind }) => kind === 'schema') ? await loadSchemaCheck() : null
  const validate: Validate = (schema, json) => check?.(JSON.parse(schema) as object, json, 'reply') ?? ''
  return (reply) => {
    const deadline = performance.now() + 4 * LIMITS.patternMilliseconds
    return expectations.flatMap(({ kind, value, content = value }): Observation[] => {
      const known = KINDS[kind]
      if (!known.test) return []
      try {
        if (performance.now() > deadline) throw new Error('the case’s other patterns took all the time')
        if (kind === 'schema' && !content.startsWith('{')) throw new Error(`${value} could not be read as a schema`)
        // A schema's check has its own clock.
        const reading =
          kind === 'schema'
            ? known.test(content, reply, validate)
            : againstClock(() => known.test?.(content, reply, validate))
        return reading ? [{ type: 'tested', kind, value, ...worded(reading) }] : []
      } catch (error) {
        return [{ type: 'tested', kind, value, ...unknown(`It could not be tested: ${clip(messageOf(error), 200)}.`) }]
      }
    })
  }
}
