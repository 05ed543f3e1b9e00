// One tool's or command's file: `claude plugin eval`'s keys, and `responses`.
import { z } from 'zod'
import { conditionsFault, type Conditions } from '../../domain/judge/expectations/mock-calls'
import type { Wording } from '../../domain/model/phrase'
import { closest } from '../../domain/model/words'
import { phrase } from '../../messages/phrase'
import { Broken, partAt } from '../cases/formats/plugin-eval/part'
import { childrenOf, nodeAt, toJson, type Node } from '../cases/tree'
import { cleaned } from '../files/as-saved'

export interface MockResponse {
  readonly line: number
  readonly match: Conditions
  /** A template. */
  readonly result: string
  readonly stderr: string
  /** For a tool, anything but 0 is an error. */
  readonly exitCode: number
}

export interface MockFile {
  /** Its path from the skill's root. */
  readonly from: string
  readonly description: string
  readonly expect: Conditions
  /** The first that matches answers. */
  readonly responses: readonly MockResponse[]
  /** A model is to play it, so it has no responses. */
  readonly isPlayed: boolean
  /** For `_server.md`: the tools that it stands for. */
  readonly tools: readonly string[]
}

const Keys = z.record(z.string(), z.unknown())
const ENDING = { error: z.boolean(), exit_code: z.int().min(0).max(255), stderr: z.string() }
const Response = z.object({ ...ENDING, match: Keys, result: z.unknown() }).partial()
const Front = z
  .object({
    ...{ ...ENDING, type: z.enum(['fixed', 'agent']), expect: Keys, description: z.string() },
    ...{ abort_when: z.unknown(), tools: z.array(z.string().regex(/^[\w.-]+$/)), responses: z.array(z.unknown()) },
  })
  .partial()

/** A result may well be all one fence, so only a file with front matter is cleaned. */
const asMeant = (text: string, path: string): string =>
  /^\s*(```.*\n)?---/.test(text) ? cleaned(text, path).text.trimStart() : text

/** Throws a `Broken`, with the line at fault. */
export function readMockFile(from: string, text: () => string): MockFile {
  const {
    root,
    front = '',
    body = '',
  } = partAt({ has: () => true, namesIn: () => [], read: () => asMeant(text(), from) }, from) ?? {}
  // The front matter begins on the second line.
  const broken = (line: number, fault: Wording): Broken => new Broken(from, line + 1, fault)

  function keysOf<Shape extends z.ZodRawShape>(
    node: Node | undefined,
    shape: z.ZodObject<Shape>,
  ): z.output<typeof shape> {
    if (!node || (node.kind === 'leaf' && node.text === null)) return shape.parse({})
    if (node.kind !== 'map') throw broken(node.line, phrase('mock.not-keys'))
    const known = Object.keys(shape.shape)
    const stray = node.children.find(({ key }) => !known.includes(key))
    if (stray) {
      const meant = closest(stray.key, known)
      throw broken(stray.line, phrase('mock.unknown-key', { key: stray.key, keys: meant ? [meant] : known }))
    }
    for (const { key, line, node: value } of node.children) {
      const isConditions = (key === 'expect' || key === 'match') && value.kind === 'map'
      const fault = isConditions && conditionsFault(JSON.parse(toJson(value)) as Conditions)
      if (fault) throw broken(line, phrase('mock.bad-pattern', { key, error: 'error' in fault ? fault.error : '' }))
    }
    const { data, error } = shape.safeParse(JSON.parse(toJson(node)))
    if (data) return data
    const key = String(error?.issues[0]?.path[0])
    throw broken(nodeAt(node, key)?.line ?? node.line, phrase('mock.bad-value', { key }))
  }

  const responseOf = (line: number, keys: z.output<typeof Response>, result: string): MockResponse => ({
    ...{ line, match: keys.match ?? {}, result },
    ...{ stderr: keys.stderr ?? '', exitCode: keys.exit_code ?? Number(keys.error ?? false) },
  })
  const own = keysOf(root, Front)
  const listed = childrenOf(nodeAt(root, 'responses')).map(({ node, line }) => {
    const result = nodeAt(node, 'result')
    const written = !result ? '' : result.kind === 'leaf' ? (result.text ?? '') : toJson(result)
    return responseOf(line + 1, keysOf(node, Response), written)
  })
  const isPlayed = own.type === 'agent'
  const last =
    own.responses && !body.trim()
      ? []
      : [responseOf(front ? front.split('\n').length + 2 : 1, own, body.replace(/^\n+|\s+$/g, ''))]
  return {
    ...{ from, description: own.description ?? '', expect: own.expect ?? {}, tools: own.tools ?? [], isPlayed },
    responses: isPlayed ? [] : [...listed, ...last],
  }
}
