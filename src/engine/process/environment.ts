import { setTimeout as sleep } from 'node:timers/promises'
import { isWindows } from './windows'

export type Environment = Readonly<Record<string, string>>

const SHELL_SECONDS = 10
/** Skillwalk's own variables, and those that would tell an agent where the tester was. */
const NOT_FOR_AGENTS = /^(SKILLWALK_|ELECTRON_|npm_|(OLD)?PWD$|INIT_CWD$|_$)/

/** A variable's name as an `Environment` has it. Windows takes one in any letter case, as in `Path`. */
export const spelt = (name: string): string => (isWindows() ? name.toUpperCase() : name)

async function loginShellEnvironment(): Promise<Environment> {
  const { shellEnv } = await import('shell-env')
  return Promise.race([shellEnv(), sleep(SHELL_SECONDS * 1000, {}, { ref: false })])
}

/** What the user's agent inherits. A launch from a desktop icon lacks the shell profile's PATH and keys. */
export async function userEnvironment(fromShell: boolean): Promise<Environment> {
  const profile = fromShell ? {} : await loginShellEnvironment()
  const entries = Object.entries({ ...process.env, ...profile })
  return Object.fromEntries(
    entries.flatMap(([name, value]) =>
      value === undefined || [name, spelt(name)].some((each) => NOT_FOR_AGENTS.test(each))
        ? []
        : [[spelt(name), value]],
    ),
  )
}

/** All that a script inherits. None of the user's keys is among them. */
const ALLOWED = /^(LANG|LANGUAGE|LC_\w+|TZ|SystemRoot|ComSpec|PATHEXT|WINDIR)$/i

/** The variables of untested code, less PATH. */
export function inherited(env: Environment, home: string, tmp: string): Environment {
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => ALLOWED.test(name))),
    ...{ HOME: home, USERPROFILE: home, TMPDIR: tmp, TEMP: tmp, TMP: tmp, NO_COLOR: '1' },
  }
}
