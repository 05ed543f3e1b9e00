import { existsSync } from 'node:fs'
import { isAbsolute, join, normalize } from 'node:path'
import { z } from 'zod'
import { LIMITS } from '../../domain/model/limits'
import type { Problem } from '../../domain/model/problem'
import { phrase, problem } from '../../messages/phrase'
import { refusal } from '../../messages/problem'
import { SCRIPT_CASE_FILES, type ScriptCasePlace } from '../../domain/model/script-case'
import { asIssue } from '../files/schema-issue'
import { readYamlFile } from '../files/yaml-file'

const inside = z
  .string()
  .min(1)
  .refine(
    (path) => !isAbsolute(path) && !/^\.\.([/\\]|$)/.test(normalize(path)),
    asIssue(phrase('script-case.outside')),
  )
const texts = z.preprocess((value) => [value].flat(), z.array(z.string()))

const Expected = z.strictObject({
  exit_code: z.union([z.int(), z.literal('nonzero')], asIssue(phrase('script-case.exit-code'))).default(0),
  stdout: texts.optional(),
  stderr: texts.optional(),
  json: z.record(z.string(), z.unknown()).optional(),
  schema: z.union([inside, z.record(z.string(), z.unknown())]).optional(),
  files: z.record(inside, z.union([z.boolean(), texts])).optional(),
})
const ScriptCase = z.strictObject({
  name: z.string().optional(),
  script: inside,
  args: z.array(z.string()).default([]),
  stdin: z.string().optional(),
  env: z.record(z.string(), z.string()).optional(),
  fixtures: z.array(inside).default([]),
  files: z.record(inside, z.string()).default({}),
  timeout: z.number().positive().max(LIMITS.longestTurnSeconds).optional(),
  probes: z.boolean().default(true),
  expected: Expected.default({ exit_code: 0 }),
})
const List = z.array(ScriptCase).max(LIMITS.cases)
/** Their values are text, so `1.10` and `007` must reach the script as typed. */
const TEXT_KEYS = ['name', 'args', 'stdin', 'env', 'stdout', 'stderr']

export type ScriptCase = z.infer<typeof ScriptCase>
export type Expected = z.infer<typeof Expected>

interface Read<Case> {
  readonly cases: Case[]
  readonly problems: Problem[]
}

export const nameOf = ({ name, script, args }: ScriptCase): string => name ?? [script, ...args].join(' ')

export function scriptCaseFilesIn(folder: string): ScriptCasePlace['file'][] {
  return SCRIPT_CASE_FILES.filter((file) => existsSync(join(folder, file)))
}

/** With a text, as if the file held that. */
export function readScriptCaseFile(folder: string, file: string, text?: string): Read<ScriptCase> {
  const path = join(folder, file)
  const isBare = Array.isArray(readYamlFile(path, file, z.unknown(), [], text).data)
  const schema = isBare
    ? List
    : z
        .strictObject({ cases: List.nullable() })
        .nullable()
        .transform((whole) => whole?.cases ?? [])
  const { data = [], problems } = readYamlFile(path, file, schema, TEXT_KEYS, text)
  return {
    cases: data,
    problems: problems.map(({ line, message }) => problem('script-case.unreadable', { file, line, message })),
  }
}

export function readScriptCases(folder: string): Read<{ file: string; each: ScriptCase }> {
  const files = scriptCaseFilesIn(folder).map((file) => ({ file, ...readScriptCaseFile(folder, file) }))
  return {
    cases: files.flatMap(({ file, cases }) => cases.map((each) => ({ file, each }))),
    problems: files.flatMap(({ problems }) => problems),
  }
}

export function scriptCaseOf(input: unknown): ScriptCase {
  const { data, error } = ScriptCase.safeParse(input)
  if (data) return data
  throw refusal('script-case.bad-path', { isExpected: error.issues[0]?.path[0] === 'expected' })
}
