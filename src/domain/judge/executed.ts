const INTERPRETERS =
  /^(python[\d.]*|py|node|nodejs|bun|deno|tsx|ts-node|ruby|perl|php|rscript|pwsh|powershell|source|\.)$/
const SHELLS = /^(ba|z|da)?sh$/
/** Words that only run the command after them. */
const WRAPPERS =
  /^(env|exec|time|timeout|nohup|sudo|xargs|nice|setsid|stdbuf|command|uv|uvx|poetry|pipenv|npx|run|if|then|else|do|while|!|\{)$/
const OPTIONS_WITH_VALUE = {
  interpreter: /^(-W|-X|-r|--require|--import|-ExecutionPolicy)$/,
  wrapper: /^(--with|--python|--project|--directory|-I|-u)$/,
}
/** After these an interpreter checks the file or runs code from its argument, and the script does not run. */
const DOES_NOT_RUN = /^(-c|-e|-p|-n|--eval|--check|--print)$/

const HERE_DOCUMENT = /<<-?\s*(['"]?)(\w+)\1([^\n]*)\n[\s\S]*?(?:\n\s*\2(?=\n|$)|$)/g
const TOKEN =
  /#[^\n]*|&&|\|[|&]|[;|()`\n]|&(?!>)|(?:[\d&]?[<>]{1,3}&?\s*)?(?:"(?:\\.|[^"\\])*"|'[^']*'|\\[;()]|[^\s;&|()`<>"'])+/g

/** Words that close a block, and run nothing. */
const CLOSERS = /^(done|fi|esac|\})$/

/** Words that open a block whose body may never run. */
const BRANCHES = /^(if|case|while|until)$/
const KEYWORDS = /^(if|case|while|until|for|then|elif|else|do|!|\{)$/

/** What comes after a command on its line, which decides whose exit code the line has. */
export interface Sequel {
  readonly link: '&&' | '||' | '|' | ';' | '&'
  /** Empty if nothing follows. */
  readonly program: string
  readonly args?: readonly string[] | undefined
  readonly next?: Sequel | undefined
}

/** A program or script that was started, and the words after it. */
export interface Invocation {
  readonly program: string
  readonly args: readonly string[]
  readonly sequel?: Sequel | undefined
  /** It is inside a branch or a function, which may never have run. */
  readonly isInBranch?: boolean | undefined
}

/** What a command prints goes to another, whose exit code is the one that shows. */
const CAPTURED: Sequel = { link: '|', program: '' }
const LINKS: Readonly<Record<string, Sequel['link']>> = { '&&': '&&', '||': '||', '|': '|', '|&': '|', '&': '&' }

interface SimpleCommand {
  readonly words: string[]
  link?: Sequel['link'] | undefined
  sequel?: Sequel | undefined
  /** The file on its standard input. */
  input?: string | undefined
  isInBranch?: boolean
  /** `name()` came before it. */
  opensFunction?: boolean
}

function markBranches(commands: readonly SimpleCommand[]): void {
  const open: boolean[] = []
  for (const each of commands) {
    const { words } = each
    const end = words.findIndex((word) => !KEYWORDS.test(word))
    const keywords = end < 0 ? words : words.slice(0, end)
    if (CLOSERS.test(words[0] ?? '')) open.pop()
    each.isInBranch = open.includes(true) || Boolean(each.opensFunction)
    for (const word of keywords.filter((keyword) => BRANCHES.test(keyword) || /^(for|\{)$/.test(keyword)))
      open.push(BRANCHES.test(word) || Boolean(each.opensFunction))
    // A line's exit code is then the opposite of its command's.
    if (keywords.includes('!')) each.link = '|'
  }
}

/** `outer` follows the whole of the command. */
function simpleCommands(command: string, outer?: Sequel): SimpleCommand[] {
  let last: SimpleCommand = { words: [] }
  const commands = [last]
  for (const [token] of command.replace(HERE_DOCUMENT, '$3').replaceAll('\\\n', ' ').matchAll(TOKEN)) {
    const word = token.replace(/"((?:\\.|[^"\\])*)"|'([^']*)'/g, '$1$2')
    if (/^([;()`\n]|[&|]{1,2})$/.test(token)) {
      const before = commands.findLast(({ words }) => words.length > 0)
      if (before) before.link ??= LINKS[token]
      const isCaptured = token === '(' && /(?<!=)\$$/.test(last.words.at(-1) ?? '')
      const input = token === '|' && last.words[0] === 'cat' ? last.words[1] : undefined
      const opensFunction = token === ')' && last.words.length === 0
      commands.push((last = { words: [], input, opensFunction, link: isCaptured ? '|' : undefined }))
    } else if (/^0?<[^<>&]/.test(token)) last.input = word.replace(/^0?<\s*/, '')
    else if (!/^(#|[\d&]?[<>])/.test(token)) last.words.push(word)
  }
  markBranches(commands)
  let after: SimpleCommand | undefined
  for (const each of commands.toReversed()) {
    const {
      words: [first],
      link,
    } = each
    if (first === undefined || (CLOSERS.test(first) && !link)) continue
    const last = link === '&' || link === '|' ? { link, program: '', next: outer } : outer
    const [program = '', ...args] = after?.words ?? []
    each.sequel = after ? { link: link ?? ';', program, args, next: after.sequel } : last
    after = each
  }
  return commands
}

function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
}

/** In lower case, with no folder, `.exe` or version: `pip3` is `pip`. */
export function nameOf(program: string): string {
  return baseName(program)
    .toLowerCase()
    .replace(/\.exe$/, '')
    .replace(/^(python|pip)[\d.]+$/, '$1')
}

export function isInterpreter(program: string): boolean {
  return INTERPRETERS.test(nameOf(program)) || SHELLS.test(nameOf(program))
}

/** The commands that `find` is told to run. */
function commandsOfFind(args: readonly string[]): string[][] {
  const commands: string[][] = []
  let open: string[] | null = null
  for (const word of args) {
    if (/^(\\?;|\+)$/.test(word)) open = null
    else if (/^-(exec|ok)(dir)?$/.test(word)) commands.push((open = []))
    else open?.push(word)
  }
  return commands
}

function invocationsOf({ words, input, sequel }: SimpleCommand): Invocation[] {
  const found: Invocation[] = []
  let interpreter = ''
  // An interpreter that is given no script runs its input, unless `xargs` has taken that.
  const withInput = (args: readonly string[]): Invocation[] =>
    interpreter && input && !words.includes('xargs') ? [...found, { program: input, args, sequel }] : found
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? ''
    const next = words[index + 1] ?? ''
    const name = nameOf(word)
    if (SHELLS.test(interpreter) && /^-[a-z]*c$/.test(word)) return [...found, ...invocationsIn(next, sequel).flat()]
    if (!interpreter && word === 'eval')
      return [...found, ...invocationsIn(words.slice(index + 1).join(' '), sequel).flat()]
    if (word === 'command' && /^-v$/i.test(next)) return found
    if (interpreter && word === '-m') {
      return [...found, { program: `${next.replaceAll('.', '/')}.py`, args: words.slice(index + 2), sequel }]
    }
    if (interpreter && word === (SHELLS.test(interpreter) ? '-s' : '-')) return withInput(words.slice(index + 1))
    if (interpreter && DOES_NOT_RUN.test(word)) return found
    if (OPTIONS_WITH_VALUE[interpreter ? 'interpreter' : 'wrapper'].test(word)) index++
    else if (/^(-|\w+=|\d+[smh]?$)/.test(word)) continue
    else {
      const args = words.slice(index + 1)
      found.push({ program: word, args, sequel })
      if (name === 'find')
        return [...found, ...commandsOfFind(args).flatMap((words) => invocationsOf({ words, sequel }))]
      if (isInterpreter(word)) interpreter = name
      else if (!WRAPPERS.test(name)) return found
    }
  }
  return withInput([])
}

/** What each part of a shell command starts. `cat x.py` starts `cat` alone, and `sudo node x.js` all three. */
export function invocationsIn(command: string, outer?: Sequel): Invocation[][] {
  const substituted = [
    ...command
      .replace(HERE_DOCUMENT, '$3')
      .replace(/'[^'"]*'/g, '')
      .matchAll(/(=?)"\$\((.*?)\)"(?=\s*(\S?))/g),
  ].flatMap(([, assigned, inner = '', more]) => simpleCommands(inner, assigned && !more ? outer : CAPTURED))
  const fed = [...command.matchAll(HERE_DOCUMENT)].flatMap(({ 0: text, index }) => {
    const isToShell = /(^|[\s;&|/])(ba|z|da)?sh( +-\w*)* *$/.test(command.slice(Math.max(0, index - 40), index))
    return isToShell ? simpleCommands(text.split('\n').slice(1, -1).join('\n'), outer) : []
  })
  return [...simpleCommands(command, outer), ...substituted, ...fed].map((each) =>
    invocationsOf(each).map((invocation) => (each.isInBranch ? { ...invocation, isInBranch: true } : invocation)),
  )
}

export function executedPrograms(command: string): string[] {
  return invocationsIn(command).flatMap((part) => part.map(({ program }) => program))
}
