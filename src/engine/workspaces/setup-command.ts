// Runs the author's set-up command in a workspace that no agent has yet.
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { LIMITS } from '../../domain/model/limits'
import type { Unconfined } from '../../domain/model/scripts'
import type { SetupCommand } from '../../domain/model/workspace'
import { phrase } from '../../messages/phrase'
import { Refusal, refusal } from '../../messages/problem'
import type { Place } from '../agents/agent'
import { tagOf } from '../attempts/workspace'
import type { Environment } from '../process/environment'
import { inShell } from '../process/limited'
import { findProgram } from '../process/programs'
import { whyUnconfined } from '../scripts/access'
import { runnerFor } from '../scripts/confined'
import { interpreterOf } from '../scripts/invoke'
import { usersToolchain } from '../scripts/toolchain'
import type { SnapshotFile } from '../skills/revision'
import { writeFiles } from './files'
import { makersEnvironment } from './git'

const LAST_WORDS = 1000
const OFFLINE =
  /ENOTFOUND|EAI_AGAIN|ENETUNREACH|ECONNREFUSED|resolve host|name resolution|Network is unreachable|Connection refused/i

/** Null if it will be confined. Throws a Refusal if it can neither be confined nor has leave to do without. */
export async function unconfinedBy(env: Environment, allowsUnconfined: boolean): Promise<Unconfined | null> {
  const unconfined = await whyUnconfined(env)
  if (unconfined && !allowsUnconfined) throw refusal('workspaces.no-sandbox')
  return unconfined
}

export interface SettingUp {
  readonly place: Place
  readonly env: Environment
  readonly signal: AbortSignal
  /** The skill and the command's own files, by path from the skill's root. It can only read them. */
  readonly files: readonly SnapshotFile[]
  /** The path of its script among those. */
  readonly script: string | undefined
  /** The skill's source and the data folder. */
  readonly guarded: readonly string[]
  readonly unconfined: Unconfined | null
  readonly hasNetwork: boolean
  readonly commits: number
}

export async function runSetup(command: SetupCommand, given: SettingUp): Promise<void> {
  const { place, env, signal, files, script, unconfined, hasNetwork } = given
  const tools = join(place.scratch, 'source')
  // Deep enough for the files that lie above the skill.
  const depth = files.reduce((most, { path }) => Math.max(most, path.split('../').length - 1), 0)
  const skill = join(tools, ...Array<string>(depth).fill('above'), 'skill')
  await writeFiles(skill, files)
  const path = script && join(skill, script)
  const interpreter = path ? await interpreterOf(path, { toolchain: usersToolchain(env) }) : []
  const own = await makersEnvironment(env, place, given.commits)
  const confinement = {
    ...{ writable: [place.workspace, own.HOME ?? ''], hidden: given.guarded, readable: [tools], hasNetwork, env },
    programs: [...interpreter, findProgram('git', env) ?? []].flat(),
  }
  const run = await runnerFor(confinement, { unconfined, network: hasNetwork ? 'allowed' : 'unneeded' })
  const { exitCode, stopped, stdout, stderr } = await run({
    argv: path ? [...interpreter, path] : inShell(command.run ?? ''),
    env: { ...own, SKILL_DIR: skill, PYTHONDONTWRITEBYTECODE: '1', PYTHONUTF8: '1' },
    ...{ cwd: place.workspace, tag: tagOf(place), seconds: command.timeout ?? LIMITS.setupSeconds, signal },
  })
  signal.throwIfAborted()
  if (exitCode === 0) return
  const printed = stripVTControlCharacters(`${stdout.trimEnd()}\n${stderr}`)
    .replaceAll(skill, '$SKILL_DIR')
    .replaceAll(place.workspace, '.')
    .trim()
  const output = (printed.length > LAST_WORDS ? '…' : '') + printed.slice(-LAST_WORDS)
  const isOffline = !hasNetwork && !unconfined && OFFLINE.test(printed)
  const cause = stopped ?? phrase('workspaces.setup-exited', { exitCode })
  throw new Refusal({
    message: phrase('workspaces.setup-failed', {
      command: command.run ?? command.script,
      cause,
      output,
      isSilent: !output,
    }),
    remedy: phrase(isOffline ? 'workspaces.setup-offline' : 'workspaces.setup-failed.remedy'),
  })
}
