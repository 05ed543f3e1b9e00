import { invocationsIn, isInterpreter, nameOf, type Invocation, type Sequel } from '../executed'

/** Their first word says what they do, so `git stash push` is no `git push`. */
const HAS_SUBCOMMANDS = /^(git|gh|npm|pnpm|yarn|pip|uv|cargo|go|docker|kubectl|brew|apt|apt-get)$/
/** As Claude Code's permission rules write a command. */
const RULE = /^Bash\((.+?)(?:[: ]\*)?\)$/

const isOption = (word: string): boolean => word.startsWith('-')

/** What a step such as `git push` or `curl | sh` asks for. A script counts whichever interpreter runs it. */
export function partsOf(step: string): Invocation[] {
  return invocationsIn(step.replace(RULE, '$1')).flatMap(
    ([first, script]) => (first && script && isInterpreter(first.program) ? script : first) ?? [],
  )
}

/** Whether `wanted`, with folder and extension optional, names this program. */
function isProgram(wanted: string, program: string): boolean {
  if (/^(python|pip)[\d.]*$/.test(wanted) && nameOf(wanted) === nameOf(program)) return true
  const path = `/${program.replaceAll('\\', '/')}`
  const tail = `/${wanted.replaceAll('\\', '/').replace(/^\.\//, '')}`
  const forms = [path, path.replace(/\.\w+$/, '')]
  // After a `cd` the command has less of the folder than the case does.
  return forms.some((form) => form.endsWith(tail) || tail.endsWith(form.replace(/^\/\.\//, '/')))
}

/** `-rf` is `-r -f`, `--port=a` is `--port a`, and `./build/` is `build`. */
function spelledOut(args: readonly string[]): string[] {
  return args.flatMap((word) => {
    if (/^-[a-z]{2,4}$/i.test(word)) return Array.from(word.slice(1), (letter) => `-${letter}`)
    return isOption(word) ? word.split(/=(.*)/s, 2) : word.replace(/^\.\/(?=.)|(?<=.)\/$/g, '')
  })
}

/** The wanted options may stand anywhere, and the other words must come in their order. More of either do no harm. */
function hasArguments(wanted: Invocation, args: readonly string[]): boolean {
  const [asked, given] = [spelledOut(wanted.args), spelledOut(args)]
  const operands = asked.filter((word) => !isOption(word))
  const places: number[] = []
  for (const operand of operands) {
    const from = places.at(-1) ?? -1
    places.push(given.findIndex((word, at) => at > from && (word === operand || word.endsWith(`/${operand}`))))
  }
  if (places.includes(-1) || !asked.filter(isOption).every((option) => given.includes(option))) return false
  // Before a subcommand there are only options and their values, as in `git -C repo push`.
  const lead = HAS_SUBCOMMANDS.test(nameOf(wanted.program)) ? given.slice(0, places[0] ?? 0) : []
  return lead.every((word, at) => isOption(word) || isOption(lead[at - 1] ?? ''))
}

const takes = (wanted: Invocation, { program, args }: Invocation): boolean =>
  isProgram(wanted.program, program) && hasArguments(wanted, args)

/** Where among the programs of a shell command the step begins. Negative if the command does not take it. */
export function placeInCommand(step: string, command: string): number {
  const started = invocationsIn(command).flat()
  const places = partsOf(step).map((wanted) => started.findIndex((each) => takes(wanted, each)))
  if (places.length > 0 && !places.includes(-1)) return Math.min(...places)
  // A script may have a space in its name.
  return started.findIndex(({ program }) => program.includes(' ') && isProgram(step, program))
}

/** What follows the step's last use in a command that takes it, and whether the line may succeed without that use. */
export function surroundingsOf(step: string, command: string): { sequels: Sequel[]; mayBeSkipped: boolean } {
  const started = invocationsIn(command).flat()
  const wanted = partsOf(step).at(-1)
  const first = started[placeInCommand(step, command)]
  const last = started.findLast((each) => wanted && takes(wanted, each)) ?? first
  const sequels: Sequel[] = []
  for (let sequel = last?.sequel; sequel; sequel = sequel.next) sequels.push(sequel)
  const before = started.findLast(({ sequel }) => sequel && sequel.next === first?.sequel)
  return { sequels, mayBeSkipped: before?.sequel?.link === '||' || Boolean(first?.isInBranch) }
}

/** Whether the step stands after `&&` or `||` on a command that may have kept it from running. */
export function isConditional(step: string, command: string): boolean {
  const parts = command.split(/&&|\|\|/)
  const index = parts.findIndex((part) => placeInCommand(step, part) >= 0)
  // A step that spans several parts is in none of them.
  const earlier = parts.slice(0, /&&|\|\|/.test(step) ? -1 : Math.max(0, index))
  return earlier.some((part) => !/^\s*(cd|export|mkdir -p) [^;\n]*$/.test(part))
}
