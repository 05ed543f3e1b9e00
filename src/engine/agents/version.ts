import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import coerce from 'semver/functions/coerce'
import { AGENT_NAMES } from '../../domain/model/agent'
import type { Problem } from '../../domain/model/problem'
import { problem, type Values } from '../../messages/phrase'
import { Refusal } from '../../messages/problem'
import { clip, oneLine } from '../../domain/model/words'
import type { Environment } from '../process/environment'
import { execute, type Executed } from '../process/execute'
import { unshimmed } from '../process/shims'
import type { Agent } from './agent'
import { noShellIn } from './failures'
import { PROFILES } from './profiles'

const VERSION_SECONDS = 30
const VERSION = /(?<![\w.])v?(\d+\.\d+(?:\.\d+)*(?:[-+][\w.+-]*\w)?)(?!\w)/
/** A notice of an update names a version that is not installed. */
const NOTICE = /\b(available|update|upgrade|latest|requires?|warn(ing)?|deprecated)\b/i

/** An agent's program, and the variables that it would run with. */
export interface Program {
  readonly agent: Agent
  readonly path: string
  readonly env: Environment
}

/** Wrappers and version managers print versions of their own. The agent's has its name beside it, or else nothing. */
export function versionIn(output: string, command: string): string | undefined {
  const name = new RegExp(`${command}([ -](cli|code|ai))?`, 'i')
  const found = stripVTControlCharacters(output)
    .split(/[\r\n]+/)
    .flatMap((line) => {
      const [written, version] = VERSION.exec(line) ?? []
      if (!written) return []
      const rest = line.replace(written, '').replace(/\(.*\)|version:?/gi, '')
      return { version, isNamed: name.test(line) && !NOTICE.test(line), isAlone: rest.replace(name, '').trim() === '' }
    })
  const best =
    found.findLast(({ isNamed, isAlone }) => isNamed && isAlone) ??
    found.findLast(({ isAlone }) => isAlone) ??
    found.findLast(({ isNamed }) => isNamed)
  return best?.version
}

function problemWith(
  code: 'old' | 'slow' | 'failed' | 'unreadable' | 'unreleased',
  { agent, path }: Program,
  values: Values,
): Problem {
  const all = { ...values, path, name: AGENT_NAMES[agent.id], command: agent.command, install: agent.howToInstall }
  return problem(`version.${code}`, all)
}

async function askVersion({ agent, path, env }: Program, seconds: number, signal?: AbortSignal): Promise<Executed> {
  const command = unshimmed(path, ['--version'], env)
  const folder = await mkdtemp(join(tmpdir(), 'skillwalk-version-'))
  return execute(...command, {
    ...{ env: { ...env, ...agent.variablesForHome?.(folder) }, extendEnv: false, cwd: tmpdir(), stdin: 'ignore' },
    ...{ timeout: seconds * 1000, killDescendants: true, ...(signal && { cancelSignal: signal }) },
  }).finally(() => rm(folder, { recursive: true, force: true }))
}

/** Whatever version it reports, supported or not. */
export async function versionOf(program: Program, signal?: AbortSignal, seconds = VERSION_SECONDS): Promise<string> {
  const result = await askVersion(program, seconds, signal)
  signal?.throwIfAborted()
  const { stdout = '', stderr = '', failed, timedOut } = result
  const { command } = program.agent
  const version = failed ? undefined : (versionIn(stdout, command) ?? versionIn(stderr, command))
  if (version) return version
  const output = failed ? stderr || stdout || (result.shortMessage ?? '') : stdout || stderr
  const said = clip(oneLine(stripVTControlCharacters(output)), 300)
  const code = timedOut ? 'slow' : failed ? 'failed' : 'unreadable'
  const { message, remedy } =
    noShellIn({ name: AGENT_NAMES[program.agent.id] }, output) ??
    problemWith(code, program, { seconds, said, isSilent: said === '' })
  throw new Refusal({ message, remedy })
}

/** Why this version is not run, if so. One that is newer than the tested one is. */
export function objectionTo(version: string, program: Program): Problem | null {
  const least = PROFILES.find(({ id }) => id === program.agent.id)?.leastVersion ?? '0.0.0'
  const release = coerce(version, { loose: true })
  // Builds from source and snapshots all call themselves 0.0.0, however new they are.
  if (!release || release.version === '0.0.0') return problemWith('unreleased', program, { version, least })
  const isOlder = release.compare(least) < 0 || version.startsWith(`${least}-`)
  return isOlder ? problemWith('old', program, { version, least }) : null
}
