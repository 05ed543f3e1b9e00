import { existsSync, readFileSync, statSync } from 'node:fs'
import { basename, dirname, join, parse, resolve } from 'node:path'
import { executedPrograms, isInterpreter } from '../../domain/judge/executed'
import { escaped } from '../../domain/judge/expectations/text'
import type { Lack } from '../../domain/model/evidence'
import { LIMITS } from '../../domain/model/limits'
import type { StagedSkill } from '../agents/agent'
import { PACKAGE_OF } from '../checks/python-modules'
import { isInside, slashed } from '../paths'
import { listSkillFiles } from '../skills/files'
import { DECLARES } from './declared'
import { missingIn, NO_NETWORK, NO_SERVER, NO_SPACE, unsetVariableIn } from './signs'

/** A runtime gives its reason last. */
const LAST_CHARACTERS = 20_000
const CODE = /\.(py|[cm]?[jt]s|rb)$/
const STACK_TRACE = /^Traceback |^\s+at .*:\d+/m

/** As for the checks, a mention in any of its documents counts. That of a file, such as `helpers.py`, does not. */
export function isDeclared(
  name: string,
  { folder, scripts }: Pick<StagedSkill, 'folder' | 'scripts'>,
  around: readonly string[] = [],
): boolean {
  const names = [name, PACKAGE_OF[name] ?? name].map((each) => escaped(each).replace(/[-_]/g, '[-_]'))
  const mention = new RegExp(`(?<![a-z/\\\\])(?:py)?(?:${names.join('|')})(?![a-z/]|\\.(?:py|[cm]?[jt]s)\\b)`, 'i')
  const textOf = (path: string): string => {
    const stats = statSync(path, { throwIfNoEntry: false })
    return stats?.isFile() && stats.size <= LIMITS.textFileBytes ? readFileSync(path, 'utf8') : ''
  }
  const documents = existsSync(folder) ? listSkillFiles(folder, null).files.map(({ path }) => path) : []
  const inScripts = (path: string): string =>
    textOf(path)
      .match(/^# \/\/\/ script[^]*?^# \/\/\/\r?$|pip3? install.*/gm)
      ?.join() ?? ''
  return (
    [...documents, ...around].some(
      (path) => DECLARES.test(slashed(path)) && mention.test(textOf(resolve(folder, path))),
    ) || scripts.some((path) => mention.test(inScripts(path)))
  )
}

/** One of the skill's own files, or one that its instructions name, is no package. */
export function isOwnModule(name: string, instructions: string, paths: readonly string[]): boolean {
  const isIt = (path: string): boolean => [parse(path).name, basename(dirname(path))].includes(name) && CODE.test(path)
  return instructions.includes(`${name}.py`) || paths.some(isIt)
}

interface Ran {
  readonly command: string
  readonly output: string
  readonly hasFailed: boolean
  /** The case's own command. It tests generated code, which may use what the skill never names. */
  readonly isTest?: true
}

/** What this machine kept a command from having. A module that is the skill's own is its fault. */
export function lackOf({ command, output, hasFailed, isTest }: Ran, skill: StagedSkill): Lack | undefined {
  const said = output.slice(-LAST_CHARACTERS)
  const own = skill.scripts.filter((path) => isInside(path, skill.folder))
  const isOwn = (name: string): boolean => own.some((path) => [basename(path), parse(path).name].includes(name))
  const programs = executedPrograms(command)
  const runsOwn = programs.some((program) => isOwn(basename(slashed(program))))
  // A pipe hides a failure, but a log that is only printed is none.
  if (!hasFailed && !runsOwn && !programs.some(isInterpreter)) return undefined
  const isNeeded = (name: string): boolean =>
    (isTest && !runsOwn && ![name, `${name}.py`].some((path) => existsSync(join(skill.workspace, path)))) ||
    isDeclared(name, skill)

  const missing = missingIn(said, hasFailed)
  if (missing) {
    const { kind, name, isOfRuntime } = missing
    const isOwnProgram = kind === 'program' && (isOwn(name) || name === skill.name)
    // What its script imports it needs, whether or not it says so.
    const isImported = kind === 'package' && runsOwn && !isOwnModule(name, skill.content, own)
    if (!isOwnProgram && (isOfRuntime || isImported || isNeeded(name))) return { kind, name }
    if (kind === 'package') return undefined
  }
  if (!hasFailed && !STACK_TRACE.test(said)) return undefined
  const variable = unsetVariableIn(said)
  if (variable && isDeclared(variable, skill)) return { kind: 'variable', name: variable }
  if (NO_NETWORK.test(said)) return { kind: 'network', name: '' }
  return NO_SPACE.test(said) ? { kind: 'space', name: '' } : undefined
}

/** An MCP server that started, and was gone when its tool was called. */
export function lostServer(tool: string, output: string): Lack | undefined {
  const name = /^mcp__(.+?)__/.exec(tool)?.[1]
  return name && NO_SERVER.test(output) ? { kind: 'server', name } : undefined
}
