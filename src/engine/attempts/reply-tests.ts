import { KINDS } from '../../domain/judge/expectations'
import type { Validate } from '../../domain/judge/expectations/json'
import type { Case } from '../../domain/model/case'
import type { Observation } from '../../domain/model/evidence'
import { LIMITS } from '../../domain/model/limits'
import { isPhrase, type Wording } from '../../domain/model/phrase'
import { clip } from '../../domain/model/words'
import { phrase } from '../../messages/phrase'
import { causeOf } from '../../messages/problem'
import { againstClock } from '../files/clock'
import { loadSchemaCheck } from '../files/json-schema'
import { unknown, worded } from './tested'

/** With a `turn`, of that turn's own expectations. `asked` counts the questions that went through the question tool. */
export type ReplyTests = (reply: string, turn?: number, asked?: number) => Observation[]

/** Runs a case's regular expressions and schemas against the clock. Their results become evidence, and never run again. */
export async function replyTestsOf({ expectations }: Case): Promise<ReplyTests> {
  const check = expectations.some(({ kind }) => kind === 'schema') ? await loadSchemaCheck() : null
  const validate: Validate = (schema, json) => check?.(JSON.parse(schema) as object, json, 'reply') ?? ''
  return (reply, turn, asked) => {
    const own = expectations.filter((each) => each.turn === turn)
    const ofTurn = turn ? { ofTurn: turn } : {}
    const deadline = performance.now() + 4 * LIMITS.patternMilliseconds
    return own.flatMap(({ kind, value, content = value }): Observation[] => {
      const known = KINDS[kind]
      if (!known.test) return []
      const untested = (why: Wording): Observation[] => [{ type: 'tested', kind, value, ...ofTurn, ...unknown(why) }]
      if (performance.now() > deadline) return untested(phrase('attempt.test-out-of-time'))
      if (kind === 'schema' && !content.startsWith('{'))
        return untested(phrase('attempt.test-bad-schema', { path: clip(value, 200) }))
      try {
        // A schema's check has its own clock.
        const reading =
          kind === 'schema'
            ? known.test(content, reply, validate)
            : againstClock(() => known.test?.(content, reply, validate, asked))
        return reading ? [{ type: 'tested', kind, value, ...ofTurn, ...worded(reading) }] : []
      } catch (error) {
        const cause = causeOf(error)
        return untested(phrase('attempt.test-failed', { cause: isPhrase(cause) ? cause : clip(cause, 200) }))
      }
    })
  }
}
