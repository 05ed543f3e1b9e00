import { basename } from 'node:path'
import { escaped } from '../../domain/judge/expectations/text'
import { firstCodeLine } from '../checks/scripts'
import { lineAt } from '../files/text'
import type { TextFile } from '../skills/source'
import type { Fault } from './faults'
import type { Invoked } from './invoke'

const SHELLS =
  /\bos\.(system|popen)\(|shell\s*[=:]\s*true|getoutput\(|(?<![\w.])(\w*(cp|process)\.)?exec(Sync)?\(|\beval\b|sh['"]?,? +['"]?-c\b|\bsystem\(/gi
const WRITES =
  /open\(.*['"][wax]b?\+?['"]|\.(write_text|write_bytes|touch|mkdir)\(|(write|append)File|createWriteStream|makedirs|\b(touch|mkdir|tee|cp|mv) |\s>>? *["$\w./~]/g
const FAILS = /\b(_?exit|SystemExit|exitCode)\b[ (=]*(?!0\s*(\)|;|$))[^\s()=]|^set -e/gm
const WAITS = /\binput\(|\bstdin\b|readFileSync\(0|^\s*read\b|\bsleep\b|\bwhile\b|\buntil\b/gm
const OPENS = /\bopen\(|readFile|read_text|Path\(|\b(cat|source) |getcwd|\bcwd\(/g
const TAKES_INPUT = /\bargv\b|parse_?args|\bstdin\b|\$\{?[1-9@*]/gi
const ANY_CODE = /^(?!import |from |use |set -)\S/gm

/** The code that is likeliest to be behind each fault. */
const SUSPECTS: Readonly<Record<Fault['rule'], RegExp>> = {
  'probe-canary': SHELLS,
  'probe-stack-trace': TAKES_INPUT,
  'probe-error-exit-0': /\b(except|catch)\b/g,
  'probe-silent-failure': FAILS,
  'probe-hang': WAITS,
  'probe-writes-to-skill': WRITES,
  'probe-dry-run': WRITES,
  'probe-state': WRITES,
  'probe-working-folder': OPENS,
  'probe-exit-code': FAILS,
}

function frameIn({ path }: TextFile, stderr: string): number | undefined {
  const frames = [...stderr.matchAll(new RegExp(`${escaped(basename(path))}(?:", line |: line |: ?)(\\d+)`, 'g'))]
  // Python prints the innermost frame last, and Node first.
  return Number(frames.at(path.endsWith('.py') ? -1 : 0)?.[1]) || undefined
}

/** Where the script holds the longest start of a text. The rest of a message or a name is often filled in. */
function lineHolding({ text }: TextFile, clue: string): number | undefined {
  const code = text.replace(/^\s*(#|\/\/|\*).*/gm, (comment) => comment.replace(/./g, ' '))
  for (let length = Math.min(clue.length, 80); length >= Math.min(clue.length, 3) && length > 0; length--) {
    const start = clue.slice(0, length)
    const isWhole = !/^\w\w$/.test(clue.slice(length - 1, length + 1))
    const index = isWhole ? code.search(new RegExp(`(?<=['"\`/]|echo )${escaped(start)}`)) : -1
    if (index >= 0) return lineAt(text, index)
  }
  return undefined
}

/** By the stack trace, then by what the script printed or wrote, then by the kind of code, then where input enters. */
export function lineOfFault(script: TextFile, { rule, clue }: Fault, ran: Invoked | undefined): number {
  const inCode = (pattern: RegExp): number | undefined => firstCodeLine(script, pattern)?.line
  const isOfOutput = rule !== 'probe-canary' && SUSPECTS[rule] !== WRITES
  const exitsSo = SUSPECTS[rule] === FAILS && new RegExp(`exit(Code)?[ (=]*${ran?.exitCode}\\b`, 'gi')
  return (
    (isOfOutput ? frameIn(script, ran?.stderr ?? '') : undefined) ??
    (clue ? lineHolding(script, clue) : undefined) ??
    (exitsSo ? inCode(exitsSo) : undefined) ??
    [SUSPECTS[rule], TAKES_INPUT, ANY_CODE].map(inCode).find(Boolean) ??
    1
  )
}
