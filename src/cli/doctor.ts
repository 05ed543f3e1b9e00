import type { AgentStatus } from '../domain/contract'
import { groupAgents } from '../domain/contract/agent-groups'
import { CLI_AGENT_IDS, type CliAgentId } from '../domain/model/agent'
import type { Problem } from '../domain/model/problem'
import { checkAgent } from '../engine/agents/statuses'
import { workspaceParent } from '../engine/attempts/workspace'
import { dataFolder } from '../engine/paths'
import { userEnvironment } from '../engine/process/environment'
import { openDatabase } from '../engine/store/database'
import { problemOf, refusal } from '../messages/problem'
import { say, words } from '../messages/say'
import { labelled, type Row } from './columns'
import { displayProblem } from './desktop'
import { EXIT, print, printJson, type Exit } from './output'
import { selfTest, type SelfTestOptions } from './self-test'

const LABEL_WIDTH = 14

function workspaces(): { path: string | null; problem: Problem | null } {
  try {
    return { path: workspaceParent(), problem: null }
  } catch (error) {
    return { path: null, problem: problemOf(error) }
  }
}

const row = (name: string, found: string | null, problem: Problem | null = null): Row =>
  problem ? [name, words(problem.message), words(problem.remedy)] : [name, found ?? '']

/** Agents that are not installed take one line, unless the user needs one of them. */
function printRows(machine: readonly Row[], agents: readonly AgentStatus[]): void {
  const { usable, broken, missing } = groupAgents(agents)
  const present = [...usable, ...broken].map(({ name, version, path, problem }) =>
    row(name, say('cli.comma', { first: version, second: path ?? say('agents.on-demand') }), problem),
  )
  const [first] = usable
  const names = missing.map(({ name }) => name).join(say('list.comma'))
  const others = first && names ? [row(say('cli.doctor.missing'), names)] : []
  labelled([...machine, ...present, ...others], LABEL_WIDTH).forEach(print)
  if (first) print(`\n${say('cli.doctor.offer', { agent: first.id })}`)
  else if (names) {
    const commands = missing.map(({ name, howToInstall }) => row(name, howToInstall))
    print(['', say('cli.doctor.none'), ...labelled(commands, LABEL_WIDTH)].join('\n'))
  }
}

export async function doctor(options: SelfTestOptions & { readonly try?: CliAgentId }): Promise<Exit> {
  if (options.try) return selfTest(options.try, options)
  if ((options.model ?? options.report) !== undefined) throw refusal('cli.doctor.no-agent')
  const db = openDatabase(dataFolder())
  const env = await userEnvironment(true)
  const agents = await Promise.all(CLI_AGENT_IDS.map((id) => checkAgent(id, db, env)))
  db.close()
  const report = { node: process.versions.node, dataFolder: dataFolder(), workspaces: workspaces(), agents }
  const display = displayProblem()
  if (options.json) await printJson(() => ({ ...report, display: { problem: display } }))
  else {
    const rows = [
      row('Node', report.node),
      row(say('cli.doctor.data-folder'), report.dataFolder),
      row(say('cli.doctor.workspaces'), report.workspaces.path, report.workspaces.problem),
      row(say('cli.doctor.display'), say('cli.doctor.found'), display),
    ]
    printRows(rows, agents)
  }
  if (report.workspaces.problem) return EXIT.failed
  return agents.some(({ problem }) => !problem) ? EXIT.passed : EXIT.notMeasured
}
