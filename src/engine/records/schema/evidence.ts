// An attempt's events.
import { z } from 'zod'
import {
  FAILURE_CAUSES,
  LACKS,
  OUTCOMES,
  SETUP_FAULTS,
  type EvidenceEvent,
  type Observation,
} from '../../../domain/model/evidence'
import { MOCK_ANSWERS } from '../../../domain/model/mocks'
import { array, flag, grant, number, object, phrases, problem, result, text, texts } from './values'

type EventShape<Type extends string> = { type: z.ZodLiteral<Type>; turn: z.ZodInt; at: z.ZodNumber }

function event<Type extends Observation['type'], Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<EventShape<Type> & Shape, z.core.$loose> {
  return object({ type: z.literal(type), turn: z.int().min(1), at: number, ...shape })
}

const failure = object({
  cause: z.enum(FAILURE_CAUSES),
  fault: z.enum(SETUP_FAULTS).optional(),
  isCutOff: flag.optional(),
  ...problem,
}).nullable()

export const Event = z.discriminatedUnion('type', [
  event('prompt', { text }),
  event('skills-listed', {
    skills: texts,
    includesStaged: flag,
    told: object({ text, hasDescription: flag }).optional(),
  }),
  event('servers-hidden', { servers: texts }),
  event('skill-loaded', { skill: text, copy: z.enum(['staged', 'other-copy', 'other-skill']), inferred: flag }),
  event('skill-glimpsed', {}),
  event('skill-denied', { skill: text, staged: flag, reason: text, phrases }),
  event('tool-call', {
    id: text,
    tool: text,
    summary: text,
    command: text.optional(),
    isSkillRequest: flag.optional(),
  }),
  event('tool-result', {
    id: text,
    status: z.enum(['ok', 'error', 'denied']),
    exitCode: number.optional(),
    output: text,
    lack: object({ kind: z.enum(LACKS), name: text }).optional(),
  }),
  event('mock-called', {
    ...{ name: text, input: text, answer: z.enum(MOCK_ANSWERS), selectedBy: array(z.int().min(0)) },
    ...{ fixture: text.optional(), takes: text.optional() },
  }),
  event('permission-asked', { tool: text, grant: object(grant).optional() }),
  event('api-retried', {}),
  event('permission-answered', { isLate: z.literal(true).optional() }),
  event('left-workspace', { folder: z.enum(['source', 'data']) }),
  event('reply', { text }),
  event('usage', { inputTokens: number, outputTokens: number }),
  event('cost', { usd: number, isGuessed: z.literal(true).optional() }),
  event('tested', { kind: text, value: text, ofTurn: z.int().min(1).optional(), result, detail: text, phrases }),
  event('stated', { outcome: z.enum(OUTCOMES) }),
  event('question-asked', {
    id: text,
    questions: array(object({ text, header: text, options: texts, isMultiple: flag.optional() })),
  }),
  event('question-answered', { id: text, answers: texts }),
  event('user-decided', { text, isLast: flag, usd: number.nullable(), failure }),
  event('turn-ended', { failure }),
]) satisfies z.ZodType<EvidenceEvent>
