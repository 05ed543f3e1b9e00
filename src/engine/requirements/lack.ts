import { existsSync, readFileSync, statSync } from 'node:fs'
import { basename, join, parse } from 'node:path'
import { executedPrograms, isInterpreter } from '../../domain/judge/executed'
import { escaped } from '../../domain/judge/expectations/text'
import type { Lack } from '../../domain/model/evidence'
import { LIMITS } from '../../domain/model/limits'
import type { StagedSkill } from '../agents/agent'
import { PACKAGE_OF, STANDARD_MODULES } from '../checks/python-modules'
import { isInside, slashed } from '../paths'
import { listSkillFiles } from '../skills/files'
import { DECLARES } from './declared'

/** A runtime gives its reason last. */
const LAST_CHARACTERS = 20_000
const NO_PACKAGE =
  /No module named '?([\p{L}\w]+)|Cannot find (?:package|module) '((?:@[\w.-]+\/)?\w[\w.-]*)['/]|cannot load such file -- (\w[\w-]*)|no package called ['‘]([\w.]+)/u
/** As a script says it that has caught the error. */
const ASKS_TO_INSTALL = /\b(?:pip3?|npm|gem) install (?:-\S+ )*([\w@][\w./-]*\w)/
const NO_LIBRARY = /([\w.+-]{1,80}): cannot open shared object file/
const NO_PROGRAM = [
  /(?:^|: )([\w.+-]{1,80}): (?:(?:command )?not found|未找到命令)\r?$|command not found: ([\w.+-]+)$/m,
  /env: ['‘“]?([\w.+-]+)['’”]?: (?:No such file|没有那个文件)|\/([\w.+-]+): bad interpreter/,
  /spawn(?:Sync)? ([\w.+-]+) ENOENT|'([\w.+-]+)' (?:is not recognized as|不是内部或外部命令)/,
  /in _execute_child\n(?:.*\n){0,3}FileNotFoundError: .*: '([\w.+-]+)'/,
]
/** The import that failed is an installed package's own. */
const IN_PACKAGE =
  /-packages[/\\].*\n(?: {4}.*\n)*ModuleNotFoundError|(?:imported from|Require stack:\s+-) .*node_modules[/\\]/
const VARIABLE = /\b[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b/
const NOT_SET =
  /KeyError|\b(not (set|defined)|unset|missing|must be set|is required|please set|unbound)\b|未[设配]置|请先?[设配]置|缺少/i
const NO_NETWORK =
  /ENOTFOUND|EAI_AGAIN|ENETUNREACH|Network is unreachable|failure in name resolution|Could not resolve host|Name or service not known|getaddrinfo failed|nodename nor servname/
const NO_SPACE = /ENOSPC|No space left on device|Disk quota exceeded/
const STACK_TRACE = /^Traceback |^\s+at .*:\d+/m

const nameIn = (pattern: RegExp, text: string): string | undefined => pattern.exec(text)?.slice(1).find(Boolean)

/** As for the checks, a mention in any of its documents counts. That of a file, such as `helpers.py`, does not. */
function isDeclared(name: string, { folder, scripts }: StagedSkill): boolean {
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
    documents.some((path) => DECLARES.test(slashed(path)) && mention.test(textOf(join(folder, path)))) ||
    scripts.some((path) => mention.test(inScripts(path)))
  )
}

export interface Ran {
  readonly command: string
  readonly output: string
  readonly hasFailed: boolean
  /** The case's own command. It tests generated code, which may use what the skill never names. */
  readonly isTest?: true
}

/** What this machine kept a command from having. A module that is the skill's own, or that it never declared, is its fault. */
export function lackOf({ command, output, hasFailed, isTest }: Ran, skill: StagedSkill): Lack | undefined {
  const said = output.slice(-LAST_CHARACTERS)
  const own = skill.scripts.filter((path) => isInside(path, skill.folder)).map((path) => parse(path))
  const isOwn = (name: string): boolean => own.some((script) => script.base === name || script.name === name)
  const programs = executedPrograms(command)
  const runsOwn = programs.some((program) => isOwn(basename(slashed(program))))
  // A pipe hides a failure, but a log that is only printed is none.
  if (!hasFailed && !runsOwn && !programs.some(isInterpreter)) return undefined
  const isNeeded = (name: string): boolean =>
    (isTest && !runsOwn && ![name, `${name}.py`].some((path) => existsSync(join(skill.workspace, path)))) ||
    isDeclared(name, skill)

  const module = nameIn(NO_PACKAGE, said) ?? (hasFailed ? nameIn(ASKS_TO_INSTALL, said) : undefined)
  if (module) {
    const isOfRuntime = STANDARD_MODULES.has(module.replace(/^_/, '')) || IN_PACKAGE.test(said)
    return isOfRuntime || isNeeded(module) ? { kind: 'package', name: module } : undefined
  }
  const library = nameIn(NO_LIBRARY, said)
  if (library) return { kind: 'package', name: library }
  const program = NO_PROGRAM.map((pattern) => nameIn(pattern, said)).find(Boolean)
  if (program && !isOwn(program) && program !== skill.name && (isInterpreter(program) || isNeeded(program)))
    return { kind: 'program', name: program }
  if (!hasFailed && !STACK_TRACE.test(said)) return undefined
  const variable = said
    .split('\n')
    .flatMap((line) => (NOT_SET.test(line) && !/NameError|ReferenceError/.test(line) && VARIABLE.exec(line)) || [])
    .at(-1)
  if (variable && isDeclared(variable, skill)) return { kind: 'variable', name: variable }
  if (NO_NETWORK.test(said)) return { kind: 'network', name: '' }
  return NO_SPACE.test(said) ? { kind: 'space', name: '' } : undefined
}
