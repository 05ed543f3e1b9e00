import { existsSync, statSync } from 'node:fs'
import { cp, mkdir, readFile, writeFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { LIMITS } from '../../domain/model/limits'
import type { Wording } from '../../domain/model/phrase'
import { anyOf, problem } from '../../messages/phrase'
import { refusal, Refusal } from '../../messages/problem'
import type { ScriptTry } from '../../domain/model/scripts'
import { languageOf } from '../checks/scripts'
import { findProgram } from '../process/programs'
import { hindranceOf, type Hindrance } from './hindrance'
import { changedPaths, emptyFolder, listFolder, type Scratch } from './scratch'
import type { ScriptCase } from './script-cases'

/** A script case, or a variation of one. */
export interface Invocation extends Pick<ScriptCase, 'script' | 'args' | 'env' | 'fixtures' | 'timeout'> {
  readonly stdin?: string | Buffer | undefined
  readonly files: Readonly<Record<string, string | Buffer>>
  /** Keeps the home and the skill's copy as the last run left them. */
  readonly isRepeat?: boolean
  readonly inSkillFolder?: boolean
  /** A probe's input is never sent to a live service. */
  readonly isProbe?: boolean
}

/** `files` are those that it changed in its working folder. */
export interface Invoked extends ScriptTry {
  readonly inSkill: readonly string[]
  readonly inHome: readonly string[]
  readonly hindrance: Hindrance | null
}

/** Thrown when this machine cannot run a script, which is no fault of the script's. */
export class NoInterpreter extends Refusal {}

const OTHERS: Readonly<Record<string, string>> = { rb: 'ruby', pl: 'perl', php: 'php', ps1: 'pwsh', zsh: 'zsh' }

export async function interpreterOf(path: string, { toolchain }: Pick<Scratch, 'toolchain'>): Promise<string[]> {
  const language = languageOf(path, (await readFile(path, 'latin1')).slice(0, 200))
  const found = (name: Wording, program: string | null | undefined): string[] => {
    if (program) return [program]
    throw new NoInterpreter(problem('script-run.no-interpreter', { script: basename(path), program: name }))
  }
  if (language === 'python') return found('Python 3', (await toolchain.python())?.path)
  if (language === 'javascript') return found('Node', await toolchain.node())
  if (language === 'typescript')
    return found(anyOf(['Bun', 'Node']), findProgram('bun', toolchain.env) ?? (await toolchain.node()))
  const name = language === 'shell' ? 'bash' : OTHERS[path.split('.').at(-1) ?? '']
  return name ? found(name, findProgram(name, toolchain.env)) : []
}

function shipped(scratch: Scratch, path: string): string {
  if (existsSync(join(scratch.skill, path))) return join(scratch.skill, path)
  throw refusal('script-case.not-in-skill', { path })
}

/** Runs one script after another in a scratch copy, each from a clean start, and sees what each wrote. */
export class Invoker {
  private isDirty = false

  constructor(readonly scratch: Scratch) {}

  async invoke(invocation: Invocation): Promise<Invoked> {
    const { scratch } = this
    if (!invocation.isRepeat) {
      if (this.isDirty) await scratch.copy()
      await scratch.emptyHome()
      this.isDirty = false
    }
    await emptyFolder(scratch.work)
    const script = shipped(scratch, invocation.script)
    if (!statSync(script).isFile()) throw refusal('script-case.not-a-file', { path: invocation.script })
    const cwd = invocation.inSkillFolder ? scratch.skill : scratch.work
    for (const fixture of invocation.fixtures) {
      const [from, to] = [shipped(scratch, fixture), join(cwd, basename(fixture))]
      if (from !== to) await cp(from, to, { recursive: true })
    }
    for (const [name, content] of Object.entries(invocation.files)) {
      await mkdir(dirname(join(cwd, name)), { recursive: true })
      await writeFile(join(cwd, name), content)
    }

    const folders = [cwd, scratch.skill, scratch.home]
    const before = await Promise.all(folders.map(listFolder))
    const argv = [...(await interpreterOf(script, scratch)), script, ...invocation.args]
    const { env, stdin, timeout: seconds = LIMITS.scriptSeconds, isProbe: isOffline } = invocation
    const ran = await scratch.run({ argv, cwd, env, stdin, seconds, isOffline })
    const after = await Promise.all(folders.map(listFolder))
    const [files = [], inSkill = [], inHome = []] = after.map((listing, index) =>
      changedPaths(before[index] ?? new Map(), listing),
    )
    this.isDirty ||= inSkill.length > 0 || cwd === scratch.skill
    const given = [...invocation.args, ...Object.keys(env ?? {})]
    const hindrance = hindranceOf(
      { output: `${ran.stdout}\n${ran.stderr}`, hasFailed: ran.exitCode !== 0, given },
      scratch,
    )
    return { ...ran, files, inSkill, inHome, hindrance }
  }
}
