const INTERPRETERS =
  /^(python[\d.]*|py|node|nodejs|bun|deno|tsx|ts-node|ruby|perl|php|rscript|pwsh|powershell|source|\.)$/
const SHELLS = /^(ba|z|da)?sh$/
/** Words that only hand on to the command after them. */
const WRAPPERS = /^(env|exec|time|timeout|nohup|sudo|xargs|uv|uvx|poetry|pipenv|npx|run|if|then|else|do|while|!|\{)$/
const OPTIONS_WITH_VALUE = /^(--with|--python|--project|--directory|-W|-X|-r|--require|--import|-ExecutionPolicy)$/
/** After these an interpreter checks the file or runs code from its argument, and the script does not run. */
const DOES_NOT_RUN = /^(-c|-e|-p|-n|--eval|--check|--print)$/

const HERE_DOCUMENT = /<<-?\s*(['"]?)(\w+)\1([^\n]*)\n[\s\S]*?(?:\n\s*\2(?=\n|$)|$)/g
const TOKEN = /#[^\n]*|\d?[<>]+&?\s*[^\s;&|()]*|[;&|()`\n]|(?:"(?:\\.|[^"\\])*"|'[^']*'|[^\s;&|()`<>"'])+/g

function simpleCommands(command: string): string[][] {
  const commands: string[][] = [[]]
  for (const [token] of command.replace(HERE_DOCUMENT, '$3').replaceAll('\\\n', ' ').matchAll(TOKEN)) {
    if (/^[;&|()`\n]$/.test(token)) commands.push([])
    else if (!/^(#|\d?[<>])/.test(token)) commands.at(-1)?.push(token.replace(/"((?:\\.|[^"\\])*)"|'([^']*)'/g, '$1$2'))
  }
  return commands
}

function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
}

function programsOf(words: readonly string[]): string[] {
  const programs: string[] = []
  let interpreter = ''
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? ''
    const next = words[index + 1] ?? ''
    const name = baseName(word)
      .toLowerCase()
      .replace(/\.exe$/, '')
    if (SHELLS.test(interpreter) && /^-l?c$/.test(word)) return [...programs, ...executedPrograms(next)]
    if (interpreter && word === '-m') return [...programs, next.replaceAll('.', '/') + '.py']
    if (interpreter && DOES_NOT_RUN.test(word)) return programs
    if (OPTIONS_WITH_VALUE.test(word)) index++
    else if (/^(-|\w+=|\d+[smh]?$)/.test(word)) continue
    else {
      programs.push(word)
      if (INTERPRETERS.test(name) || SHELLS.test(name)) interpreter = name
      else if (!WRAPPERS.test(name)) break
    }
  }
  return programs
}

/** The programs and scripts that a shell command starts. `cat x.py` starts `cat` alone. */
export function executedPrograms(command: string): string[] {
  const substituted = [
    ...command
      .replace(HERE_DOCUMENT, '$3')
      .replace(/'[^'"]*'/g, '')
      .matchAll(/"\$\((.*?)\)"/g),
  ].map(([, inner = '']) => inner)
  return [command, ...substituted].flatMap(simpleCommands).flatMap(programsOf)
}

/** Whether `wanted`, with folder and extension optional, names this program. */
export function isProgram(wanted: string, program: string): boolean {
  const path = `/${program.replaceAll('\\', '/')}`
  const tail = `/${wanted.replaceAll('\\', '/').replace(/^\.\//, '')}`
  const forms = [path, path.replace(/\.\w+$/, '')]
  // After a `cd` the command has less of the folder than the case does.
  return forms.some((form) => form.endsWith(tail) || tail.endsWith(form.replace(/^\/\.\//, '/')))
}

/** Whether the program stands after `&&` or `||` on a command that may have kept it from running. */
export function isConditional(wanted: string, command: string): boolean {
  const parts = command.split(/&&|\|\|/)
  const index = parts.findIndex((part) => executedPrograms(part).some((program) => isProgram(wanted, program)))
  return parts.slice(0, Math.max(0, index)).some((part) => !/^\s*(cd|export|mkdir -p) [^;\n]*$/.test(part))
}
