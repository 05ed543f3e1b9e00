import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { z } from 'zod'
import { parseJson } from '../../domain/model/json'
import type { ScriptAccess } from '../../domain/model/scripts'
import { createPlace, removePlace, tagOf } from '../attempts/workspace'
import { ancestorsOf, RUNNERS } from '../paths'
import { inherited, type Environment } from '../process/environment'
import { execute } from '../process/execute'
import { findProgram, isProgram } from '../process/programs'
import type { SkillSource } from '../skills/source'
import { confinementOf, runnerFor } from './confined'

const Described = z.object({
  path: z.string(),
  version: z.string(),
  userBase: z.string(),
  packages: z.record(z.string(), z.string()),
  /** Where it imports from. */
  folders: z.array(z.string()),
})
const IN_VENV = process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python'
const DESCRIBE = ['-B', join(RUNNERS, 'describe.py')]
const ASK_SECONDS = 20

export interface Python extends z.infer<typeof Described> {
  /** The interpreters that it leads to. */
  readonly programs: readonly string[]
}

/** The real interpreters, found with the user's own home. A version manager's shim would not work from a scratch one. */
export interface Toolchain {
  readonly env: Environment
  python(): Promise<Python | null>
  node(): Promise<string | null>
}

/** The stdout of one of the user's own programs, or null if it is absent or fails. */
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

const described = (answer: string | null): z.infer<typeof Described> | undefined =>
  Described.safeParse(parseJson(answer?.trimEnd().split('\n').at(-1) ?? '')).data

async function usersPython(env: Environment): Promise<Python | null> {
  const python = described(await ask(findProgram('python3', env) ?? findProgram('python', env), DESCRIBE, env))
  return python ? { ...python, programs: [python.path] } : null
}

/** It is the skill's code, so its links and its answer open up only a Python, its packages and Python projects. */
async function skillsPython(path: string, env: Environment, access: ScriptAccess): Promise<Python | null> {
  const venv = dirname(dirname(path))
  const settings = join(venv, 'pyvenv.cfg')
  const base = existsSync(settings) && /^home *= *(.*)/m.exec(readFileSync(settings, 'utf8'))?.[1]?.trim()
  const programs = [path, ...(base ? [join(base, 'python3')] : [])].filter(
    (each) => isProgram(each) && /^(python|pypy)/.test(basename(realpathSync(each))),
  )
  const home = env.HOME ?? homedir()
  const folders = [venv, join(env.PYTHONUSERBASE ?? join(home, '.local'), 'lib'), join(home, 'Library', 'Python')]
  const place = await createPlace()
  try {
    const cwd = place.workspace
    const run = await runnerFor(
      confinementOf({ writable: [cwd], programs, readable: [RUNNERS, ...folders], env }),
      access,
    )
    const places = Object.entries(env).filter(([name]) => /^(PATH|PYTHONUSERBASE|APPDATA)$/.test(name))
    const { stdout } = await run({
      ...{ argv: [path, ...DESCRIBE], cwd, tag: tagOf(place), seconds: ASK_SECONDS },
      ...{ env: { ...inherited(env, home, cwd), ...Object.fromEntries(places) }, signal: new AbortController().signal },
    })
    const python = described(stdout)
    const isProject = (folder: string): boolean =>
      ['pyproject.toml', 'setup.py'].some((name) => existsSync(join(folder, name)))
    return python ? { ...python, path, programs, folders: [...folders, ...python.folders.filter(isProject)] } : null
  } finally {
    await removePlace(place)
  }
}

/** Only what is on the user's PATH. */
export function usersToolchain(env: Environment): Toolchain {
  let python: Promise<Python | null> | undefined
  let node: Promise<string | null> | undefined
  return {
    env,
    python: () => (python ??= usersPython(env)),
    node: () => (node ??= ask(findProgram('node', env), ['-p', 'process.execPath'], env)),
  }
}

/** A virtual environment's Python is a program in the skill's folder, and so is used only where its code may run. */
export function toolchainOf(skill: SkillSource, env: Environment, access: ScriptAccess | null): Toolchain {
  let python: Promise<Python | null> | undefined
  const own = virtualEnvironmentOf(skill)
  const users = usersToolchain(env)
  return own && access ? { ...users, python: () => (python ??= skillsPython(own, env, access)) } : users
}
