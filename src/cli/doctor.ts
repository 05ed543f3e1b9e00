import type { CliAgentId } from '../domain/model/agent'
import type { Problem } from '../domain/model/problem'
import { findAgents } from '../engine/agents'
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

function workspaces(): { path: string | null; problem: Problem | null } {
  try {
    return { path: workspaceParent(), problem: null }
  } catch (error) {
    return { path: null, problem: problemOf(error) }
  }
}

export async function doctor(options: SelfTestOptions & { readonly try?: CliAgentId }): Promise<Exit> {
  if (options.try) return selfTest(options.try, options)
  if ((options.model ?? options.report) !== undefined) throw refusal('cli.doctor.no-agent')
  const db = openDatabase(dataFolder())
  const agents = await findAgents(db, await userEnvironment(true))
  db.close()
  const report = { node: process.versions.node, dataFolder: dataFolder(), workspaces: workspaces(), agents }
  const display = displayProblem()
  if (options.json) await printJson(() => ({ ...report, display: { problem: display } }))
  else {
    const row = (name: string, found: string | null, problem: Problem | null = null): Row =>
      problem ? [name, words(problem.message), words(problem.remedy)] : [name, found ?? '']
    const rows = [
      row('Node', report.node),
      row(say('cli.doctor.data-folder'), report.dataFolder),
      row(say('cli.doctor.workspaces'), report.workspaces.path, report.workspaces.problem),
      row(say('cli.doctor.display'), say('cli.doctor.found'), display),
      ...agents.map(({ name, version, path, problem }) =>
        row(name, say('cli.comma', { first: version, second: path }), problem),
      ),
    ]
    labelled(rows, 14).forEach(print)
    const usable = agents.find(({ problem }) => !problem)
    if (usable) print(`\n${say('cli.doctor.offer', { agent: usable.id })}`)
  }
  if (report.workspaces.problem) return EXIT.failed
  return agents.some(({ problem }) => !problem) ? EXIT.passed : EXIT.notMeasured
}
