import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { z } from 'zod'
import type { Environment } from '../process/environment'
import { execute } from '../process/execute'
import { ancestorsOf, RUNNERS } from '../paths'
import { findProgram, isProgram } from '../process/programs'
import type { SkillSource } from '../skills/source'

const Python = z.object({
  path: z.string(),
  version: z.string(),
  userBase: z.string(),
  packages: z.record(z.string(), z.string()),
})
const IN_VENV = process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python'
const ASK_SECONDS = 20

export type Python = z.infer<typeof Python>

/** The real interpreters, found with the user's own home. A version manager's shim would not work from a scratch one. */
export interface Toolchain {
  readonly env: Environment
  python(): Promise<Python | null>
  node(): Promise<string | null>
}

/** A program's stdout, or null if it is absent or fails. */
export async function ask(program: string | null, args: readonly string[], env: Environment): Promise<string | null> {
  if (!program) return null
  const options = { env, extendEnv: false, cwd: tmpdir(), stdin: 'ignore', timeout: ASK_SECONDS * 1000 } as const
  const { failed, stdout, stderr } = await execute(program, args, options)
  return failed ? null : stdout || stderr
}

export function virtualEnvironmentOf({ folder, repository }: SkillSource): string | undefined {
  return ancestorsOf(folder, repository ?? folder)
    .flatMap((above) => ['.venv', 'venv'].map((name) => join(above, name, IN_VENV)))
    .find(isProgram)
}

/** A virtual environment's Python is a program in the skill's folder, and so is used only once that is trusted. */
export function toolchainOf(skill: SkillSource, env: Environment, isTrusted: boolean): Toolchain {
  let python: Promise<Python | null> | undefined
  let node: Promise<string | null> | undefined
  async function describePython(): Promise<Python | null> {
    const program =
      (isTrusted && virtualEnvironmentOf(skill)) || (findProgram('python3', env) ?? findProgram('python', env))
    const answer = (await ask(program, ['-B', join(RUNNERS, 'describe.py')], env))?.split('\n').at(-1)
    return answer?.startsWith('{') ? Python.parse(JSON.parse(answer)) : null
  }
  return {
    env,
    python: () => (python ??= describePython()),
    node: () => (node ??= ask(findProgram('node', env), ['-p', 'process.execPath'], env)),
  }
}
