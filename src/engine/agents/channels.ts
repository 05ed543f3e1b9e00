import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Observation } from '../../domain/model/evidence'
import { Tail } from '../files/tail'
import { findProgram } from '../process/programs'
import { isWindows } from '../process/windows'
import type { Place } from './agent'

/** On Windows an agent may hand a hook to cmd, PowerShell or bash. Encoded, it needs the quoting of none. */
const IN_POWERSHELL = [
  '$m = [IO.MemoryStream]::new(); [Console]::OpenStandardInput().CopyTo($m); $m.WriteByte(10)',
  '$g = $env:SKILLWALK_GRANTED',
  'if ($g -and [Text.Encoding]::UTF8.GetString($m.ToArray()) -cmatch $g) { $env:SKILLWALK_ALLOW; exit }',
  "$f = [IO.File]::Open($env:SKILLWALK_HOOKS, 'Append', 'Write', 'ReadWrite'); $m.WriteTo($f); $f.Close()",
].join('; ')
/** All three leave it alone in double quotes. */
const IN_NODE = [
  'e=process.env;d=fs.readFileSync(0)',
  'e.SKILLWALK_GRANTED&&RegExp(e.SKILLWALK_GRANTED).test(d)?console.log(e.SKILLWALK_ALLOW):' +
    'fs.appendFileSync(e.SKILLWALK_HOOKS,Buffer.concat([d,Buffer.of(10)]))',
].join(';')
// Not translated: a shell command.
const IN_SHELL = [
  'said=$(cat)',
  'if [ -n "$SKILLWALK_GRANTED" ] && printf \'%s\\n\' "$said" | LC_ALL=C command grep -Eq -e "$SKILLWALK_GRANTED"',
  'then printf %s "$SKILLWALK_ALLOW"',
  'else printf \'%s\\n\' "$said" >> "$SKILLWALK_HOOKS"',
  'fi',
].join('; ')

// Not translated: a shell command.
const GUARD_IN_SHELL = [
  'said=$(cat) && [ -n "$said" ] && { printf \'%s\\n\' "$said" | LC_ALL=C command grep -Eq -e "$SKILLWALK_GRANTED"',
  'case $? in 0) printf %s "$SKILLWALK_ALLOW";; 1) printf \'%s\\n\' "$said" >> "$SKILLWALK_HOOKS";; *) false;; esac; } && exit 0',
].join('; ')

function onWindows(inNode: string, inPowerShell: string): string {
  // PowerShell is always there, but is slow to start, and a company's policy may forbid it these calls.
  return findProgram('node.exe', { PATH: process.env.PATH ?? '' })
    ? `node.exe -e "${inNode}"`
    : `powershell.exe -NoProfile -EncodedCommand ${Buffer.from(inPowerShell, 'utf16le').toString('base64')}`
}

/** Appends what a hook is given to the file that `SKILLWALK_HOOKS` names, or allows it if it is a remembered request. */
export const TAP = [
  { hooks: [{ type: 'command', command: isWindows() ? onWindows(IN_NODE, IN_POWERSHELL) : IN_SHELL }] },
]

/**
 * The same for a hook whose verdict is a denial. On Windows a fault of its own gives that verdict too. Elsewhere it exits
 * only once it has judged the call, so a denial has to follow it.
 */
export const GUARD = isWindows()
  ? onWindows(
      `process.on('uncaughtException',function(){console.log(process.env.SKILLWALK_ALLOW)});${IN_NODE}`,
      `trap { $env:SKILLWALK_ALLOW; exit }; ${IN_POWERSHELL}`,
    )
  : GUARD_IN_SHELL

export function filesOf({ scratch }: Pick<Place, 'scratch'>): Record<'hooks' | 'stdout' | 'stderr', string> {
  return { hooks: join(scratch, 'hooks.jsonl'), stdout: join(scratch, 'stdout'), stderr: join(scratch, 'stderr') }
}

/** Returns the path. Settings may hold keys, so only the owner can read the file. */
export function writePrivately(folder: string, name: string, content: string | object): string {
  const path = join(folder, name)
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content), { mode: 0o600 })
  return path
}

/** The files that an agent appends its records to. */
export class Channels {
  private readonly tails = new Map<string, Tail>()
  private raw = ''

  /** `bulk` matches lines that are long and hold no evidence. They are neither read nor kept. */
  constructor(private readonly bulk?: RegExp) {}

  /** The whole lines added to a file since it was last asked for. `arrange` sees the bulk too. */
  lines(path: string, arrange = (lines: string[]) => lines): string[] {
    const tail = this.tails.get(path) ?? new Tail(path)
    this.tails.set(path, tail)
    const lines = arrange(tail.read()).filter((line) => !this.bulk?.test(line))
    for (const line of lines) this.raw += `${line}\n`
    return lines
  }

  takeRaw(): string {
    const { raw } = this
    this.raw = ''
    return raw
  }
}

export interface Line {
  readonly text: string
  readonly isSubagent: boolean
}

const timestampOf = (line: string): number => Date.parse(/"timestamp":"([^"]+)"/.exec(line)?.[1] ?? '')

/** A conversation's lines and its subagents', merged by their time stamps. Each file keeps its own order. */
export function inTimeOrder(
  main: readonly (readonly string[])[],
  subagents: readonly (readonly string[])[],
  timeOf = timestampOf,
): Line[] {
  const stamped = (lines: readonly string[], isSubagent: boolean): (Line & { at: number })[] => {
    let at = 0
    return lines.map((text) => {
      at = Math.max(at, timeOf(text) || 0)
      return { text, isSubagent, at }
    })
  }
  const all = [...subagents.flatMap((lines) => stamped(lines, true)), ...main.flatMap((lines) => stamped(lines, false))]
  return all.sort((a, b) => a.at - b.at)
}

/** Adds what another file told. What comes after a turn's end is not counted, so it goes before. */
export function beforeTurnEnd(observations: readonly Observation[], added: readonly Observation[]): Observation[] {
  const end = observations.findIndex(({ type }) => type === 'turn-ended')
  return observations.toSpliced(end < 0 ? observations.length : end, 0, ...added)
}
