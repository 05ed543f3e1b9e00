// Not translated: the published schema is in English.
import { z } from 'zod'
import type { Deletion } from '../../../domain/gate/sign-off'
import { SEVERITIES } from '../../../domain/model/skill'
import type { StoredScripts } from '../../store/script-results'
import { kind, pins } from './run'
import { agent, array, flag, flags, hash, id, number, object, phrases, problem, Revision, text, time } from './values'

const TargetRecord = object({ ...flags, key: text, agent, model: text.nullable(), effort: text.nullable(), pins })

export const DeletionRecord = object({
  ...{ id, reason: text, tester: text, createdAt: time },
  run: object({ id, kind, startedAt: time, agents: array(agent), revision: Revision, attempts: z.int() }),
  failures: array(
    object({
      runId: id,
      prompt: text,
      target: TargetRecord,
      failed: z.int(),
      wasCurrent: flag,
      caseKey: text,
      revision: Revision,
    }),
  ),
}) satisfies z.ZodType<Deletion>

export const ScriptsRecord = object({
  key: hash,
  abroadKey: hash.optional().describe('What `key` is to Windows for a result from elsewhere, and the reverse'),
  createdAt: time,
  report: object({
    ...{ state: z.literal('done'), step: text, phrases, probes: z.int(), problems: array(object(problem)) },
    results: array(
      object({
        suite: text,
        name: text,
        status: z.enum(['passed', 'failed', 'not-measured', 'skipped', 'manual']),
        output: text,
        phrases,
      }),
    ),
    findings: array(
      object({ ...problem, rule: text, severity: z.enum(SEVERITIES), file: text, line: number, excerpt: text }),
    ),
  }),
}) satisfies z.ZodType<StoredScripts>
