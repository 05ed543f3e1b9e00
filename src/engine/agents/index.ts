import { isAbsolute } from 'node:path'
import { AGENT_NAMES, isStatedFor, type AgentId } from '../../domain/model/agent'
import type { AgentChoice } from '../../domain/model/plan'
import { agentName } from '../../messages/agent'
import { Refusal, refusal } from '../../messages/problem'
import type { Environment } from '../process/environment'
import { findProgram, isProgram } from '../process/programs'
import type { Db } from '../store/database'
import { getSetting } from '../store/settings'
import type { Agent, Cli } from './agent'
import { customAgent, customCli } from './custom'
import { installer } from './installer'
import { ofEachAgent } from './profiles'
import { objectionTo, versionOf, type Program } from './version'

const AGENTS = ofEachAgent(
  import.meta.glob<Omit<Agent, 'id'>>('./*/index.ts', { eager: true, import: 'agent' }),
  'index.ts',
)

/** Undefined for the manual and custom agents, which have no adapter of their own. */
export function agentOf(id: AgentId): Agent | undefined {
  return AGENTS.find((agent) => agent.id === id)
}

/** For masking. Settings that cannot be read give none. */
export function settingsOfAgents(env: Environment): unknown[] {
  return AGENTS.map(({ settings }) => {
    try {
      return settings?.(env)
    } catch {
      return null
    }
  })
}

function locate(agent: Agent, setting: string | null, env: Environment): string {
  const name = AGENT_NAMES[agent.id]
  if (setting) {
    if (isAbsolute(setting) && isProgram(setting)) return setting
    throw refusal('agent.wrong-path', { path: setting, name })
  }
  const path = findProgram(agent.command, env)
  if (path) return path
  throw refusal('agent.not-installed', { name, command: agent.command, install: agent.howToInstall })
}

export function cliAgentOf(id: AgentId): Agent {
  const agent = agentOf(id)
  if (!agent) throw refusal('agent.no-command', { name: agentName(id) })
  return agent
}

/** From the user's setting or their PATH. */
export function installedProgram(id: AgentId, db: Db, env: Environment): Program {
  const agent = cliAgentOf(id)
  return { agent, path: locate(agent, getSetting(db, `agent-path.${id}`), env), env }
}

/** Of an agent that is not here yet, and that the installer has. */
export async function offeredVersion(id: AgentId, db: Db, env: Environment): Promise<string | undefined> {
  const version = (await installer.offers())[id]
  return version && !getSetting(db, `agent-path.${id}`) && !findProgram(cliAgentOf(id).command, env)
    ? version
    : undefined
}

/** The program that is to run. It is installed first if it is on offer. */
export async function programOf(id: AgentId, db: Db, env: Environment, signal?: AbortSignal): Promise<Program> {
  if (!isStatedFor(id) && (await offeredVersion(id, db, env))) await installer.install(id, signal)
  return installedProgram(id, db, env)
}

export interface Adapter {
  readonly agent: Agent
  readonly cli: Cli
}

/** There is none without a version: an old CLI could take a command that it lacks for a prompt, and spend on it. */
export function adapterOf(program: Program, version: string): Adapter {
  const { agent, path, env } = program
  const objection = objectionTo(version, program)
  if (objection) throw new Refusal(objection)
  return { agent, cli: { name: AGENT_NAMES[agent.id], path, version, env } }
}

export async function findAdapter(
  choice: AgentChoice,
  db: Db,
  env: Environment,
  signal?: AbortSignal,
): Promise<Adapter> {
  if (choice.custom && !agentOf(choice.agent))
    return { agent: customAgent(choice.custom), cli: customCli(choice.custom, env) }
  const program = await programOf(choice.agent, db, env, signal)
  return adapterOf(program, await versionOf(program, signal))
}
