import type { Wording } from '../../domain/model/phrase'
import type { Problem } from '../../domain/model/problem'
import type { Severity } from '../../domain/model/skill'
import { clip } from '../../domain/model/words'
import { problem } from '../../messages/phrase'
import type { Invoked } from './invoke'

/** What the probes can find, and how serious each is. */
export const PROBE_RULES = {
  'probe-canary': 'error',
  'probe-stack-trace': 'warning',
  'probe-error-exit-0': 'warning',
  'probe-silent-failure': 'warning',
  'probe-hang': 'warning',
  'probe-writes-to-skill': 'warning',
  'probe-dry-run': 'warning',
  'probe-state': 'warning',
  'probe-working-folder': 'warning',
  'probe-exit-code': 'warning',
} as const satisfies Record<string, Severity>

export interface Fault {
  readonly rule: keyof typeof PROBE_RULES
  /** Says what the script did with an input. */
  readonly describe: (input: Wording) => Problem
  /** A message or a file's name, which may appear in the script's source. */
  readonly clue?: string | undefined
}

const STACK_TRACE = /^Traceback \(most recent call last\)|^\s+at .*:\d+:\d+\)?$|^\s+from .*:\d+:in |^panic: /m
const EXCEPTION = /^[\w.]*(Error|Exception)\b.*/gm
const SAYS_ERROR =
  /^\W{0,4}(error|fatal|failed|[错錯][误誤]|失[败敗])\s*[\]:：].*|"error"\s*:\s*("[^"]|\{|true).*|"status"\s*:\s*"error"|"(ok|success)"\s*:\s*false|^\S+: (line \d+|.*No such file).*/im

/** What is wrong with how a script took an input. `usual` is what it did with the declared one. */
export function faultsOf(ran: Invoked, usual: Invoked | null, hasConvention: boolean): Fault[] {
  const { stopped, exitCode } = ran
  if (stopped) return [{ rule: 'probe-hang', describe: (input) => problem('probe.hang', { input, stopped }) }]
  const printed = `${ran.stdout}\n${ran.stderr}`
  const isNew = (pattern: RegExp): boolean =>
    pattern.test(printed) && !(usual && pattern.test(`${usual.stdout}\n${usual.stderr}`))
  const faults: Fault[] = []
  const hasTrace = isNew(STACK_TRACE)
  if (hasTrace) {
    const error = clip(printed.match(EXCEPTION)?.at(-1) ?? '', 120)
    faults.push({
      rule: 'probe-stack-trace',
      describe: (input) => problem('probe.stack-trace', { input, error, hasError: error !== '' }),
    })
  }
  if (usual && exitCode === 0 && (hasTrace || isNew(SAYS_ERROR))) {
    const error = SAYS_ERROR.exec(printed)?.[0].trim()
    faults.push({
      rule: 'probe-error-exit-0',
      describe: (input) => problem('probe.error-exit-0', { input, error: clip(error ?? '', 120), hasError: !!error }),
      clue: error?.replace(/^"/, ''),
    })
  }
  if (exitCode !== 0 && !printed.trim())
    faults.push({
      rule: 'probe-silent-failure',
      describe: (input) => problem('probe.silent-failure', { input, exitCode }),
    })
  if (usual && hasConvention && ![0, 2, 3].includes(exitCode ?? 0))
    faults.push({
      rule: 'probe-exit-code',
      clue: ran.stderr.trim(),
      describe: (input) => problem('probe.exit-code', { input, exitCode }),
    })
  return faults
}
