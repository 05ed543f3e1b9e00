import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { isAbsolute, join } from 'node:path'
import type { AgentStatus } from '../../domain/contract'
import { AGENT_NAMES, type AgentId } from '../../domain/model/agent'
import type { AgentChoice } from '../../domain/model/plan'
import { Refusal } from '../../domain/model/problem'
import { clip, oneLine } from '../../domain/model/words'
import { problemOf } from '../../messages/problem'
import type { Environment } from '../process/environment'
import { execute, type Executed } from '../process/execute'
import { findProgram, isProgram } from '../process/programs'
import { unshimmed } from '../process/shims'
import type { Db } from '../store/database'
import { getSetting } from '../store/settings'
import type { Agent, Cli } from './agent'
import { customAgent, customCli } from './custom'
import { ofEachAgent } from './profiles'

const AGENTS: readonly Agent[] = ofEachAgent(
  import.meta.glob<Omit<Agent, 'id'>>('./*/index.ts', { eager: true, import: 'agent' }),
  'index.ts',
)

const VERSION_SECONDS = 30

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

async function askVersion(agent: Agent, path: string, inherited: Environment): Promise<Executed> {
  const command = unshimmed(path, ['--version'], inherited)
  const folder = await mkdtemp(join(tmpdir(), 'skillwalk-version-'))
  const env = { ...inherited, ...agent.variablesForHome?.(folder) }
  const options = { env, extendEnv: false, cwd: tmpdir(), stdin: 'ignore', timeout: VERSION_SECONDS * 1000 } as const
  return execute(...command, options).finally(() => rm(folder, { recursive: true, force: true }))
}

async function versionOf(agent: Agent, path: string, env: Environment): Promise<string> {
  const result = await askVersion(agent, path, env)
  const version = result.failed ? undefined : /\d+\.\d+[\w.+-]*/.exec(result.stdout)?.[0]
  if (version) return version
  const said = clip(oneLine(result.stderr || result.shortMessage || result.stdout), 300)
  throw new Refusal(`${path} did not report its version: ${said}`, `Install it again with \`${agent.howToInstall}\`.`)
}

export interface Adapter {
  readonly agent: Agent
  readonly cli: Cli
  /** Resolves once `cli` has its version. */
  readonly identified: Promise<unknown>
}

export function findAdapter(choice: AgentChoice, db: Db, env: Environment): Adapter {
  const agent = agentOf(choice.agent)
  if (!agent && choice.custom)
    return { agent: customAgent(choice.custom), cli: customCli(choice.custom, env), identified: Promise.resolve() }
  if (!agent) throw new Refusal(`${AGENT_NAMES[choice.agent]} has no command to run.`, 'Choose another agent.')
  const path = locate(agent, getSetting(db, `agent-path.${agent.id}`), env)
  const cli = { name: AGENT_NAMES[agent.id], path, version: '', env }
  const identified = versionOf(agent, path, env).then((version) => (cli.version = version))
  // The caller may not be waiting for it yet.
  identified.catch(() => undefined)
  return { agent, cli, identified }
}

export function findAgents(db: Db, env: Environment): Promise<AgentStatus[]> {
  return Promise.all(
    AGENTS.map(async (agent) => {
      const { id, takesEffort, reportsCost } = agent
      const setting = getSetting(db, `agent-path.${id}`)
      const known = { id, name: AGENT_NAMES[id], pathIsSetting: setting !== null, takesEffort, reportsCost }
      try {
        const path = locate(agent, setting, env)
        return { ...known, path, version: await versionOf(agent, path, env), problem: null }
      } catch (error) {
        return { ...known, path: setting, version: null, problem: problemOf(error) }
      }
    }),
  )
}
