// What the lists of agents show. A run never relies on it: it asks its own agent afresh.
import { statSync } from 'node:fs'
import type { AgentStatus } from '../../domain/contract'
import { AGENT_NAMES, CLI_AGENT_IDS, type CliAgentId } from '../../domain/model/agent'
import { parseJson } from '../../domain/model/json'
import { problemOf } from '../../messages/problem'
import type { Environment } from '../process/environment'
import type { Db } from '../store/database'
import { getSetting, setSetting } from '../store/settings'
import { cliAgentOf, installedProgram, offeredVersion } from '.'
import { objectionTo, versionOf, type Program } from './version'

/** A version manager's shim stays the same when the agent behind it changes, so a version is kept for that day only. */
function stampOf({ path }: Program): string {
  const { ino, size, mtimeMs } = statSync(path)
  return [path, ino, size, mtimeMs, new Date().toDateString()].join()
}

/** Never one that is refused, since the user may have upgraded it. */
function rememberedVersion(db: Db, program: Program): string | null {
  const kept = parseJson(getSetting(db, `agent-version.${program.agent.id}`) ?? '') as
    Record<'stamp' | 'version', string> | undefined
  return kept?.stamp === stampOf(program) && !objectionTo(kept.version, program) ? kept.version : null
}

async function askAndRemember(db: Db, program: Program): Promise<string> {
  const stamp = stampOf(program)
  const version = await versionOf(program)
  try {
    setSetting(db, `agent-version.${program.agent.id}`, JSON.stringify({ stamp, version }))
  } catch {
    // At worst it is asked again.
  }
  return version
}

async function statusOf(
  id: CliAgentId,
  db: Db,
  env: Environment,
  findVersion: (db: Db, program: Program) => Promise<string> | string | null,
): Promise<AgentStatus> {
  const { takesEffort, reportsCost, howToInstall } = cliAgentOf(id)
  let path = getSetting(db, `agent-path.${id}`)
  const known = { id, name: AGENT_NAMES[id], pathIsSetting: path !== null, takesEffort, reportsCost, howToInstall }
  try {
    const offered = await offeredVersion(id, db, env)
    if (offered) return { ...known, path, version: offered, problem: null }
    const program = installedProgram(id, db, env)
    path = program.path
    const version = await findVersion(db, program)
    return { ...known, path, version, problem: version === null ? null : objectionTo(version, program) }
  } catch (error) {
    return { ...known, path, version: null, problem: problemOf(error) }
  }
}

/** Starts no agent, so a version that is not remembered is null. */
export function findAgents(db: Db, env: Environment): Promise<AgentStatus[]> {
  return Promise.all(CLI_AGENT_IDS.map((id) => statusOf(id, db, env, rememberedVersion)))
}

/** Starts the agent, to ask for its version. */
export function checkAgent(id: CliAgentId, db: Db, env: Environment): Promise<AgentStatus> {
  return statusOf(id, db, env, askAndRemember)
}
