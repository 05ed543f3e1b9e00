// The mocks that a folder's files describe: `<server>/<tool>.md`, `<server>/_tools.json` and `_commands/<name>.md`.
import { parse as parseJsonc } from 'jsonc-parser'
import { posix } from 'node:path'
import { z } from 'zod'
import { COMMANDS_FOLDER, type MockPart } from '../../domain/model/mocks'
import { phrase, sentences } from '../../messages/phrase'
import { problemOf } from '../../messages/problem'
import { Broken } from '../cases/formats/plugin-eval/part'
import { parse } from '../cases/tree'
import { cleaned } from '../files/as-saved'
import { readMockFile, type MockFile } from './mock-file'
import { fixedFilesIn } from './template'

export const TOOLS_FILE = '_tools.json'
const SERVER_NAME = /^[\w-]+$/
export const TOOL_NAME = /^\w[\w.-]*$/
/** A mock's own script runs these, and so does the agent to start any command. */
const OF_THE_SHELL = /^(sh|bash|zsh|env|cat|cd|pwd)$/

const Tool = z.looseObject({
  name: z.string(),
  description: z.string().optional(),
  inputSchema: z.looseObject({ type: z.literal('object') }).default({ type: 'object' }),
})
/** The list itself, the result that holds it, or the whole response. */
const Tools = z.union([
  z.array(Tool),
  z.object({ tools: z.array(Tool) }).transform(({ tools }) => tools),
  z.object({ result: z.object({ tools: z.array(Tool) }) }).transform(({ result }) => result.tools),
])
export type Tool = z.infer<typeof Tool>

export interface Mock extends MockFile {
  /** `<server>/<tool>`, or a command's name. */
  readonly name: string
  /** As the real server lists it, where that was saved. */
  readonly listed: Tool | undefined
  /** The text of a file beside it. */
  readonly beside: (path: string) => string | undefined
}

type Read = (file: MockPart) => string

export const isMockFile = ({ name }: Pick<MockPart, 'name'>): boolean =>
  /^[^./][^/]*\/(?!readme\.md$)[^/]+\.md$/i.test(name)

/** Throws a `Broken`. */
export function toolsIn(from: string, read: () => string): Tool[] {
  let text: string
  try {
    text = cleaned(read(), from).text
  } catch (error) {
    const { message, remedy } = problemOf(error)
    throw new Broken(from, 1, sentences(message, remedy))
  }
  const root = parse(text, 'json')
  if (!('kind' in root)) throw new Broken(from, root.line, sentences(root.message, root.remedy))
  const tools = Tools.safeParse(parseJsonc(text)).data
  if (tools) return tools
  throw new Broken(from, root.line, phrase('mock.bad-tools'))
}

/** Throws a `Broken` for the first file that cannot be used. */
export function mocksIn(files: readonly MockPart[], read: Read): Mock[] {
  const byName = new Map(files.map((file) => [file.name, file]))
  const mocks = new Map<string, Mock>()
  for (const [folder, own] of Map.groupBy(files.filter(isMockFile), ({ name }) => posix.dirname(name))) {
    const fileAt = (path: string): MockPart | undefined => byName.get(posix.join(folder, path))
    const beside = (path: string): string | undefined => [fileAt(path)].map((file) => file && read(file))[0]
    const saved = fileAt(TOOLS_FILE)
    const tools = saved ? toolsIn(saved.from, () => read(saved)) : []
    const isCommand = folder === COMMANDS_FOLDER
    for (const file of own) {
      const stem = posix.basename(file.name, '.md')
      if (!SERVER_NAME.test(folder) || !TOOL_NAME.test(stem)) throw new Broken(file.from, 1, phrase('mock.bad-name'))
      if (isCommand && OF_THE_SHELL.test(stem)) throw new Broken(file.from, 1, phrase('mock.of-shell', { name: stem }))
      const mock = readMockFile(file.from, () => read(file))
      for (const { result, line } of mock.responses) {
        const path = fixedFilesIn(result).find((each) => !fileAt(each))
        if (path) throw new Broken(file.from, line, phrase('mock.no-file', { path }))
      }
      // A tool's own file comes before the one for the whole server.
      for (const tool of stem === '_server' ? mock.tools.filter((each) => !fileAt(`${each}.md`)) : [stem]) {
        const name = isCommand ? tool : `${folder}/${tool}`
        mocks.set(name, { ...mock, name, listed: tools.find((each) => each.name === tool), beside })
      }
    }
  }
  return [...mocks.values()]
}
