// How runtimes and shells say that something is not there.
import { isInterpreter } from '../../domain/judge/executed'
import { STANDARD_MODULES } from '../checks/python-modules'

const NO_PACKAGE =
  /No module named '?([\p{L}\w]+)|Cannot find (?:package|module) '((?:@[\w.-]+\/)?\w[\w.-]*)['/]|cannot load such file -- (\w[\w-]*)|no package called ['‘]([\w.]+)/u
/** As a script says it that has caught the error. */
const ASKS_TO_INSTALL = /\b(?:pip3?|npm|gem) install (?:-\S+ )*([\w@][\w./-]*\w)/
const NO_LIBRARY = /([\w.+-]{1,80}): cannot open shared object file/
const NO_PROGRAM = [
  /(?:^|: )([\w.+-]{1,80}): (?:command not found|未找到命令)\r?$|command not found: ([\w.+-]+)$/m,
  // Without the shell's name or line before it, this is how any script may refuse its input.
  /(?:sh|\d): ([\w.+-]{1,80}): not found\r?$/m,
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
export const NO_NETWORK =
  /ENOTFOUND|EAI_AGAIN|ENETUNREACH|Network is unreachable|failure in name resolution|Could not resolve host|Name or service not known|getaddrinfo failed|nodename nor servname/
/** As the MCP client libraries say it. */
export const NO_SERVER = /\b(Connection closed|Transport closed|before the connection failed|not connected)\b/i
export const NO_SPACE = /ENOSPC|No space left on device|Disk quota exceeded/

const nameIn = (pattern: RegExp, text: string): string | undefined => pattern.exec(text)?.slice(1).find(Boolean)

export interface Missing {
  readonly kind: 'package' | 'program'
  readonly name: string
  /** It is a runtime or an installed package that lacks it, whatever the skill declares. */
  readonly isOfRuntime: boolean
}

export function missingIn(said: string, hasFailed: boolean): Missing | undefined {
  const module = nameIn(NO_PACKAGE, said) ?? (hasFailed ? nameIn(ASKS_TO_INSTALL, said) : undefined)
  if (module) {
    const isOfRuntime = STANDARD_MODULES.has(module.replace(/^_/, '')) || IN_PACKAGE.test(said)
    return { kind: 'package', name: module, isOfRuntime }
  }
  const library = nameIn(NO_LIBRARY, said)
  if (library) return { kind: 'package', name: library, isOfRuntime: true }
  const program = NO_PROGRAM.map((pattern) => nameIn(pattern, said)).find(Boolean)
  return program ? { kind: 'program', name: program, isOfRuntime: isInterpreter(program) } : undefined
}

export function unsetVariableIn(said: string): string | undefined {
  return said
    .split('\n')
    .flatMap((line) => (NOT_SET.test(line) && !/NameError|ReferenceError/.test(line) && VARIABLE.exec(line)) || [])
    .at(-1)
}
