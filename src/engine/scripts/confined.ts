import { constants } from 'node:os'
import { phrase } from '../../messages/phrase'
import { refusal } from '../../messages/problem'
import type { ScriptAccess } from '../../domain/model/scripts'
import { dataFolder } from '../paths'
import { confinerFor, type Confinement } from '../process/confine'
import { runLimited, type Command, type Ran } from '../process/limited'

/** Bubblewrap passes a crash on as a shell would: as 128 and the signal's number. */
const CRASHES = ['SIGILL', 'SIGABRT', 'SIGBUS', 'SIGFPE', 'SIGKILL', 'SIGSEGV'] as const
const NOT_STARTED = /^(?:bwrap|sandbox-exec): (?:execvp(?:\(\) of)? )?(.*)\n$/

export type Run = (command: Command) => Promise<Ran>

export function confinementOf(given: Omit<Confinement, 'hidden'>): Confinement {
  return { ...given, hidden: [dataFolder()] }
}

/** The one way to start a skill's code. On a machine that can confine, it never falls back to running unconfined. */
export async function runnerFor(confinement: Confinement, { unconfined }: ScriptAccess): Promise<Run> {
  if (unconfined) return runLimited
  const confiner = await confinerFor(confinement)
  if (!confiner) throw refusal('script-run.no-sandbox')
  return async (command) => {
    const ran = await runLimited({ ...command, argv: [...confiner, ...command.argv] })
    const crash = CRASHES.find((name) => ran.exitCode === 128 + constants.signals[name])
    const cause = ran.exitCode !== 0 && NOT_STARTED.exec(ran.stderr)?.[1]
    if (cause) return { ...ran, stderr: '', exitCode: null, stopped: phrase('stopped.not-started', { cause }) }
    return crash ? { ...ran, exitCode: null, stopped: phrase('stopped.signal', { signal: crash }) } : ran
  }
}
