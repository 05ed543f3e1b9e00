import type { Severity } from '../../domain/model/skill'
import { clip } from '../../domain/model/words'
import { words } from '../../messages/say'
import type { Invoked } from './invoke'

/** What the probes can find, with the remedy for each. */
export const PROBE_RULES = {
  'probe-canary': ['error', 'Pass values to programs as a list of arguments, never through a shell.'],
  'probe-stack-trace': ['warning', 'Check the input, and say in one line what is wrong and what would be right.'],
  'probe-error-exit-0': ['warning', 'Exit with a code other than 0, or the agent takes it for success.'],
  'probe-silent-failure': ['warning', 'Print the cause to stderr, so that the agent can correct itself.'],
  'probe-hang': ['warning', 'Refuse such input at once, and never wait for a person.'],
  'probe-writes-to-skill': ['warning', 'Write to the working folder. An installed skill may be shared or read-only.'],
  'probe-dry-run': ['warning', 'With --dry-run, print what would be done and write nothing.'],
  'probe-state': ['warning', 'Keep nothing between runs, or make the result the same whatever was kept.'],
  'probe-working-folder': ['warning', 'Find the skill’s files from the script’s own location.'],
  'probe-exit-code': [
    'warning',
    'Exit with 0 for success, 1 for an internal fault, 2 for bad usage and 3 for the environment.',
  ],
} as const satisfies Record<string, readonly [Severity, string]>

export interface Fault {
  readonly rule: keyof typeof PROBE_RULES
  /** Completes "With this input, the script …". */
  readonly did: string
  /** A message or a file's name, which the script may hold. */
  readonly clue?: string | undefined
}

const STACK_TRACE = /^Traceback \(most recent call last\)|^\s+at .*:\d+:\d+\)?$|^\s+from .*:\d+:in |^panic: /m
const EXCEPTION = /^[\w.]*(Error|Exception)\b.*/gm
const SAYS_ERROR =
  /^\W{0,4}(error|fatal|failed|[错錯][误誤]|失[败敗])\s*[\]:：].*|"error"\s*:\s*("[^"]|\{|true).*|"status"\s*:\s*"error"|"(ok|success)"\s*:\s*false|^\S+: (line \d+|.*No such file).*/im

/** What is wrong with how a script took an input. `usual` is what it did with the declared one. */
export function faultsOf(ran: Invoked, usual: Invoked | null, hasConvention: boolean): Fault[] {
  if (ran.stopped)
    return [
      {
        rule: 'probe-hang',
        did: `was stopped: ${words(ran.stopped).replace(', and was stopped', '').replace(/^It/, 'it').slice(0, -1)}`,
      },
    ]
  const printed = `${ran.stdout}\n${ran.stderr}`
  const isNew = (pattern: RegExp): boolean =>
    pattern.test(printed) && !(usual && pattern.test(`${usual.stdout}\n${usual.stderr}`))
  const faults: Fault[] = []
  const hasTrace = isNew(STACK_TRACE)
  if (hasTrace)
    faults.push({
      rule: 'probe-stack-trace',
      did: `printed a stack trace (${clip(printed.match(EXCEPTION)?.at(-1) ?? 'no message', 120)})`,
    })
  if (usual && ran.exitCode === 0 && (hasTrace || isNew(SAYS_ERROR))) {
    faults.push({
      rule: 'probe-error-exit-0',
      did: `printed an error (${clip(SAYS_ERROR.exec(printed)?.[0].trim() ?? 'a stack trace', 120)}) and exited with 0`,
      clue: SAYS_ERROR.exec(printed)?.[0].trim().replace(/^"/, ''),
    })
  }
  if (ran.exitCode !== 0 && !printed.trim())
    faults.push({ rule: 'probe-silent-failure', did: `exited with ${ran.exitCode} and said nothing` })
  if (usual && hasConvention && ![0, 2, 3].includes(ran.exitCode ?? 0))
    faults.push({
      rule: 'probe-exit-code',
      clue: ran.stderr.trim(),
      did: `exited with ${ran.exitCode}, where bad input calls for 2`,
    })
  return faults
}
