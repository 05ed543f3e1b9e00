import { existsSync } from 'node:fs'
import { isAbsolute, join, normalize } from 'node:path'
import { isMap, isSeq, parseDocument, type Document } from 'yaml'
import { z } from 'zod'
import { LIMITS } from '../../domain/model/limits'
import { Refusal, type Problem } from '../../domain/model/problem'
import { readText, rewriteText } from '../files/text'
import { readYamlFile } from '../files/yaml-file'

export const SCRIPT_CASES = 'tests/scripts.yaml'

const inside = z
  .string()
  .min(1)
  .refine(
    (path) => !isAbsolute(path) && !/^\.\.([/\\]|$)/.test(normalize(path)),
    'The path must stay inside its folder',
  )
const texts = z.preprocess((value) => [value].flat(), z.array(z.string()))

const Expected = z.strictObject({
  exit_code: z.union([z.int(), z.literal('nonzero')]).default(0),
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

export function readScriptCases(folder: string): { cases: ScriptCase[]; problems: Problem[] } {
  const path = [SCRIPT_CASES, 'tests/scripts.yml'].map((file) => join(folder, file)).find((each) => existsSync(each))
  if (!path) return { cases: [], problems: [] }
  const isBare = Array.isArray(readYamlFile(path, SCRIPT_CASES, z.unknown()).data)
  const schema = isBare
    ? List
    : z
        .strictObject({ cases: List.nullable() })
        .nullable()
        .transform((file) => file?.cases ?? [])
  const { data = [], problems } = readYamlFile(path, SCRIPT_CASES, schema, TEXT_KEYS)
  return {
    cases: data,
    problems: problems.map(({ file, line, message }) => ({
      message: `${file}:${line}: ${message}`,
      remedy: 'No script case runs until that is corrected.',
    })),
  }
}

export function scriptCaseOf(input: z.input<typeof ScriptCase>): ScriptCase {
  const { data, error } = ScriptCase.safeParse(input)
  if (data) return data
  throw new Refusal(`${error.issues[0]?.message}.`, 'Give paths from the skill’s root.')
}

/** Keeps the file's comments and order. */
export function addScriptCase(folder: string, input: z.input<typeof ScriptCase>): void {
  const path = join(folder, SCRIPT_CASES)
  const document: Document = parseDocument((existsSync(path) && readText(path).trim()) || 'cases: []')
  const list = isMap(document.contents) ? document.contents.get('cases') : document.contents
  if (document.errors.length > 0 || !isSeq(list))
    throw new Refusal(`${SCRIPT_CASES} is not a valid list of cases.`, 'Correct that file first.')
  scriptCaseOf(input)
  list.flow = false
  list.add(document.createNode(input))
  rewriteText(path, document.toString({ lineWidth: 0 }))
}
