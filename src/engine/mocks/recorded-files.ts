// Writes what a real server said as mocks. What is in a file already is never changed, only added to.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Conditions } from '../../domain/judge/expectations/mock-calls'
import { refusal } from '../../messages/problem'
import { Broken, partAt, textOfPart, withFrontMatter } from '../cases/formats/plugin-eval/part'
import { childrenOf, nodeAt } from '../cases/tree'
import { nodeIn, withValueAt } from '../cases/tree-edit'
import { readText, replaceFile, rewriteText } from '../files/text'
import { unmetOf } from './conditions'
import { readMockFile } from './mock-file'
import { TOOLS_FILE, toolsIn, type Tool } from './mock-set'

export interface Recorded {
  readonly input: Conditions
  readonly response: { readonly match: Conditions; readonly result: string; readonly error?: true }
}

export interface Saved {
  readonly path: string
  readonly change: 'created' | 'added' | 'kept'
}

function unlessBroken(path: string, save: () => Saved['change']): Saved {
  try {
    return { path, change: save() }
  } catch (error) {
    if (!(error instanceof Broken)) throw error
    throw refusal('mock.record.broken', { file: path, line: error.line, fault: error.fault })
  }
}

export function saveTools(folder: string, tools: readonly Tool[]): Saved {
  const path = join(folder, TOOLS_FILE)
  return unlessBroken(path, () => {
    if (!existsSync(path)) return (replaceFile(path, `${JSON.stringify({ tools }, null, 2)}\n`), 'created')
    const text = readText(path)
    const known = toolsIn(path, () => text)
    const added = tools.filter(({ name }) => !known.some((each) => each.name === name))
    const list = [['result', 'tools'], ['tools'], []].find((each) => nodeIn(text, 'json', each)?.kind === 'list')
    if (added.length === 0 || !list) return 'kept'
    rewriteText(
      path,
      added.reduce((now, tool, index) => withValueAt(now, 'json', [...list, known.length + index], tool), text),
    )
    return 'added'
  })
}

/** A tool with no call gets a file too, so that the agent is offered it as the real server would. */
export function saveResponses(folder: string, tool: string, calls: readonly Recorded[]): Saved {
  const path = join(folder, `${tool}.md`)
  // The first match answers, so `{}` must not come before a call with more arguments.
  const size = ({ response }: Recorded): number => Object.keys(response.match).length
  const sorted = calls
    .filter((call, index) => calls.findIndex(({ input }) => isDeepStrictEqual(input, call.input)) === index)
    .toSorted((a, b) => size(b) - size(a))
  return unlessBroken(path, () => {
    if (!existsSync(path))
      return (replaceFile(path, withFrontMatter({ responses: sorted.map(({ response }) => response) })), 'created')
    const text = readText(path)
    const { responses, isPlayed } = readMockFile(path, () => text)
    const isAnswered = ({ input, response }: Recorded): boolean =>
      responses.some(({ match }) => isDeepStrictEqual(match, response.match) || unmetOf(match, input).length === 0)
    const added = sorted.filter((call) => !isAnswered(call)).map(({ response }) => response)
    const part = partAt({ has: () => true, namesIn: () => [], read: () => text }, path)
    if (added.length === 0 || isPlayed || !part?.front) return 'kept'
    const { length } = childrenOf(nodeAt(part.root, 'responses'))
    const front =
      length === 0
        ? withValueAt(part.front, 'yaml', ['responses'], added)
        : added.reduce((now, each, index) => withValueAt(now, 'yaml', ['responses', length + index], each), part.front)
    rewriteText(path, textOfPart({ ...part, front }))
    return 'added'
  })
}
