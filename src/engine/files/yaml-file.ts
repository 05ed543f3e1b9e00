import { isMap, isNode, isPair, LineCounter, parseDocument, visit } from 'yaml'
import type { z } from 'zod'
import type { CaseProblem } from '../../domain/model/case'
import type { Wording } from '../../domain/model/phrase'
import { messageOf } from '../../domain/model/problem'
import { phrase, problem, sentences } from '../../messages/phrase'
import { Refusal } from '../../messages/problem'
import { cleaned } from './as-saved'
import { ownIssues, wordingOfIssue } from './schema-issue'
import { readText } from './text'
import { yamlFault } from './yaml-fault'

export interface YamlFile<Data> {
  /** Undefined when there are problems. */
  readonly data: Data | undefined
  readonly problems: CaseProblem[]
  readonly lineOf: (path: readonly PropertyKey[]) => number
}

/** Reads a user's YAML file against a schema. Each problem has its line. Values under `textKeys` are read as typed. */
export function readYamlFile<Data>(
  path: string,
  file: string,
  schema: z.ZodType<Data>,
  textKeys: readonly string[] = [],
  unsaved?: string,
): YamlFile<Data> {
  const failed = (line: number, message: Wording): YamlFile<Data> => ({
    data: undefined,
    problems: [{ file, line, message }],
    lineOf: () => 1,
  })
  try {
    const { text } = cleaned(unsaved ?? readText(path), path)
    const lineCounter = new LineCounter()
    const document = parseDocument(text, { lineCounter, prettyErrors: false })
    if (document.errors[0]) {
      const { line, message, remedy } = yamlFault(text, document.errors[0], lineCounter)
      return failed(line, sentences(message, remedy))
    }
    const lineOf = (keys: readonly PropertyKey[]): number => {
      const parent = document.getIn(keys.slice(0, -1), true)
      const node = isMap(parent)
        ? parent.items.find(({ key }) => String(key) === keys.at(-1))?.key
        : document.getIn(keys, true)
      if (isNode(node) && node.range) return lineCounter.linePos(node.range[0]).line
      return keys.length > 0 ? lineOf(keys.slice(0, -1)) : 1
    }
    visit(document, {
      Scalar(_key, node, above) {
        const keys = above.filter(isPair).map(({ key }) => String(key))
        if (keys.some((key) => textKeys.includes(key)) && !keys.some((key) => key === 'json' || key === 'schema'))
          node.value = node.source
      },
    })
    const { data, error } = schema.safeParse(document.toJS(), { error: ownIssues })
    const problems = (error?.issues ?? []).flatMap((issue): CaseProblem[] => {
      if (issue.code === 'unrecognized_keys') {
        return issue.keys.map((key) => ({
          file,
          line: lineOf([...issue.path, key]),
          message: phrase('yaml-value.unknown-key', { key }),
        }))
      }
      const key = issue.path.findLast((part) => typeof part === 'string')
      const fault = wordingOfIssue(issue)
      return [{ file, line: lineOf(issue.path), message: key ? phrase('yaml-value.invalid', { key, fault }) : fault }]
    })
    return { data, problems, lineOf }
  } catch (error) {
    const { message, remedy } =
      error instanceof Refusal ? error.problem : problem('syntax.unreadable-yaml', { error: messageOf(error) })
    return failed(1, sentences(message, remedy))
  }
}
