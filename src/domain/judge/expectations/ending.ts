import type { EventOf } from '../../model/evidence'
import { LIMITS } from '../../model/limits'
import { clip, oneLine } from '../../model/words'
import type { Sequel } from '../executed'
import { isConditional, partsOf, surroundingsOf } from './commands'
import { fail, pass, unknown, type Reading } from './reading'
import { escaped } from './text'

type Result = EventOf<'tool-result'>
type Surroundings = ReturnType<typeof surroundingsOf>

/** What became of one call of a step. */
export interface Ending extends Reading {
  /** It certainly began, however it ended. */
  readonly hasStarted: boolean
}

const SHELL_COULD_NOT_RUN = [126, 127]
/** The exit code for SIGKILL, which comes from outside, as when memory is short. */
export const KILLED = 137
const ADDS_NO_FAILURE = /^(echo|printf|pwd|true|:|exit)$/
const SOUNDS_FAILED =
  /^Traceback |^\W{0,4}(fatal|usage|panic|npm ERR|[\w.]*(error|exception))\b|: (error|fatal)\b|\bfailed\b|No such file|Permission denied|nothing (added )?to commit|[错錯][误誤]|失[败敗]/im
/** The agents' words for a command that they left running. */
const IN_BACKGROUND = /^Command (running in|.{0,80}moved to( the)?) background|^Command is running in background/im
const NOT_FOUND = /: ([\w+-]{1,80}): (?:command )?not found/
const ECHOES_EXIT_CODE = /[;\n]\s*echo ([^;&|\n$]*)\$\?["']?\s*$/
const HIDDEN = unknown({ code: 'exit-hidden' })

/** By the output as well as the exit code, which a pipe hides. */
function couldNotStart(wanted: string, { exitCode, output }: Result): boolean {
  const program = partsOf(wanted)[0]?.program ?? wanted
  const stem = (program.split('/').at(-1) ?? program).replace(/\.\w+$/, '')
  const isAboutIt = (line: string): boolean =>
    (/can't open file|Cannot find module|: No module named|^\S*sh: .*(No such file|not found|Permission denied)/.test(
      line,
    ) &&
      line.includes(stem)) ||
    /\bcd: .*(no such file|not a directory)/i.test(line)
  // A traceback shows that Python did start.
  return (
    SHELL_COULD_NOT_RUN.includes(exitCode ?? 0) || (!output.includes('Traceback') && output.split('\n').some(isAboutIt))
  )
}

/** A command's output, without the text that an agent wraps around it. */
function printedIn({ output }: Result): string {
  return output
    .replace(/<\/?(tool_use_error|untrusted_context)>|^(Exit code:? \d+|Process Group PGID: \d+)$/gim, '')
    .trim()
}

function failureOf(result: Result, exitCode = result.exitCode ?? 0): Reading {
  const said =
    printedIn(result)
      .split('\n')
      .findLast((line) => SOUNDS_FAILED.test(line)) ?? printedIn(result)
  return fail({ code: 'call-failed', exitCode, said: clip(oneLine(said), 160) })
}

/** What a closing `echo "exit: $?"` printed. It is told by its label, since an agent may add standard error after it. */
function echoedIn(command: string, result: Result): number | null {
  const label = ECHOES_EXIT_CODE.exec(command)?.[1]?.replace(/["']/g, '').split('\\n').at(-1)?.trim()
  if (label === undefined) return null
  const [text, pattern] = label
    ? [result.output, new RegExp(`${escaped(label)} *(\\d+)\\r?$`, 'gm')]
    : [printedIn(result), /(?:^|^Output: |\n)(\d+)$/g]
  const code = [...text.matchAll(pattern)].at(-1)?.[1]
  return code === undefined ? null : Number(code)
}

/** The later commands that hide the step's exit code. */
function hidingIn(command: string, sequels: readonly Sequel[]): Sequel[] {
  const isExit = ({ link, program, args = [] }: Sequel): boolean =>
    link === '||' && program === 'exit' && /^([1-9]\d*|\$\?)?$/.test(args.join(' '))
  const passesOn = ({ link }: Sequel): boolean =>
    link === '&&' || (link === ';' && /\bset -\w*e/.test(command)) || (link === '|' && command.includes('pipefail'))
  const end = /[()]/.test(command) ? -1 : sequels.findIndex(isExit)
  return (end < 0 ? sequels : sequels.slice(0, end)).filter((each) => !passesOn(each))
}

/** A line's exit code is that of its last command, which need not be the step. */
function inCommand(command: string, { sequels, mayBeSkipped }: Surroundings, result: Result, ran: Reading): Reading {
  const isLast = (after: readonly Sequel[]): boolean =>
    hidingIn(command, after).length === 0 && after.every(({ program }) => ADDS_NO_FAILURE.test(program))
  if (result.exitCode === KILLED) return unknown({ code: 'call-killed' })
  // Whether it failed or was never reached, it did not work.
  if (result.status === 'error') return isLast(sequels) ? failureOf(result) : unknown({ code: 'command-failed' })
  if (mayBeSkipped || IN_BACKGROUND.test(result.output)) return HIDDEN
  const hiding = hidingIn(command, sequels)
  if (hiding.length === 0) return ran
  if (result.output.length > LIMITS.toolTextCharacters) return HIDDEN
  const isEchoNext = hiding.length === 1 && hiding[0]?.link === ';' && hiding[0] === sequels.at(-1)
  const echoed = isEchoNext ? echoedIn(command, result) : null
  if (echoed === null) return HIDDEN
  if (echoed === 0) return ran
  if (echoed === KILLED) return unknown({ code: 'call-killed' })
  return isLast(sequels.slice(0, -1)) ? failureOf(result, echoed) : unknown({ code: 'command-failed' })
}

/** `command` is given when the step is a part of one, and not the tool itself. */
export function endingOf(step: string, summary: string, result: Result | undefined, command?: string): Ending {
  const ran = pass({ code: 'ran', summary })
  if (!result) return { ...unknown({ code: 'no-result' }), hasStarted: false }
  if (result.status === 'denied') return { ...unknown({ code: 'call-refused' }), hasStarted: false }
  if (command === undefined) return { ...(result.status === 'ok' ? ran : failureOf(result)), hasStarted: true }
  // A name with no folder or extension is a program of the machine's, and not a script that was looked for in vain.
  const name = partsOf(step)[0]?.program ?? ''
  if (name === NOT_FOUND.exec(result.output)?.[1])
    return { ...unknown({ code: 'lack', kind: 'program', name }), hasStarted: false }
  if (couldNotStart(step, result)) return { ...fail({ code: 'not-started' }), hasStarted: false }
  const surroundings = surroundingsOf(step, command)
  const reading = inCommand(command, surroundings, result, ran)
  const mayNotHaveRun = surroundings.mayBeSkipped || isConditional(step, command)
  return { ...reading, hasStarted: reading.result === 'pass' || !mayNotHaveRun }
}
