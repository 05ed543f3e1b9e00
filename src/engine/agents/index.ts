import { isAbsolute } from 'node:path'
import type { AgentStatus } from '../../domain/contract'
import { AGENT_NAMES, type AgentId } from '../../domain/model/agent'
import type { AgentChoice } from '../../domain/model/plan'
import { Refusal } from '../../domain/model/problem'
import { problemOf } from '../../messages/problem'
import type { Environment } from '../process/environment'
import { findProgram, isProgram } from '../process/programs'
import type { Db } from '../store/database'
import { getSetting } from '../store/settings'
import type { Agent, Cli } from './agent'
import { customAgent, customCli } from './custom'
import { ofEachAgent } from './profiles'
import { objectionTo, versionOf, type Program } from './version'

const AGENTS: readonly Agent[] = ofEachAgent(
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
    throw new Refusal(
      `There is no program at ${setting}, the path set for ${name}.`,
      'Give its full path, or clear it.',
    )
  }
  const path = findProgram(agent.command, env)
  if (path) return path
  throw new Refusal(
    `There is no \`${agent.command}\` on your PATH, so ${name} cannot run.`,
    `Install it with \`${agent.howToInstall}\`, set its path under “Agents on this machine”, or use the manual agent.`,
  )
}

/** The program that would run, from the user's setting or their PATH. */
function programOf(agent: Agent, db: Db, env: Environment): Program {
  return { agent, path: locate(agent, getSetting(db, `agent-path.${agent.id}`), env), env }
}

export interface Adapter {
  readonly agent: Agent
  readonly cli: Cli
}

/** The version comes first: an old CLI could take a command that it lacks for a prompt, and send it to the model. */
async function identify(program: Program, signal?: AbortSignal): Promise<Adapter> {
  const { agent, path, env } = program
  const version = await versionOf(program, signal)
  const objection = objectionTo(version, program)
  if (objection) throw new Refusal(objection.message, objection.remedy)
  return { agent, cli: { name: AGENT_NAMES[agent.id], path, version, env } }
}

export async function findAdapter(
  choice: AgentChoice,
  db: Db,
  env: Environment,
  signal?: AbortSignal,
): Promise<Adapter> {
  const agent = agentOf(choice.agent)
  if (agent) return identify(programOf(agent, db, env), signal)
  if (choice.custom) return { agent: customAgent(choice.custom), cli: customCli(choice.custom, env) }
  throw new Refusal(`${AGENT_NAMES[choice.agent]} has no command to run.`, 'Choose another agent.')
}

export function findAgents(db: Db, env: Environment): Promise<AgentStatus[]> {
  return Promise.all(
    AGENTS.map(async (agent) => {
      const { id, takesEffort, reportsCost } = agent
      let path = getSetting(db, `agent-path.${id}`)
      const known = { id, name: AGENT_NAMES[id], pathIsSetting: path !== null, takesEffort, reportsCost }
      try {
        const program = programOf(agent, db, env)
        path = program.path
        const version = await versionOf(program)
        return { ...known, path, version, problem: objectionTo(version, program) }
      } catch (error) {
        return { ...known, path, version: null, problem: problemOf(error) }
      }
    }),
  )
}
