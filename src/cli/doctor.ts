import type { Problem } from '../domain/model/problem'
import { findAgents } from '../engine/agents'
import { workspaceParent } from '../engine/attempts/workspace'
import { dataFolder } from '../engine/paths'
import { userEnvironment } from '../engine/process/environment'
import { openDatabase } from '../engine/store/database'
import { problemOf } from '../messages/problem'
import { displayProblem } from './desktop'
import { EXIT, print, printJson, type Exit, type JsonOption } from './output'

function workspaces(): { path: string | null; problem: Problem | null } {
  try {
    return { path: workspaceParent(), problem: null }
  } catch (error) {
    return { path: null, problem: problemOf(error) }
  }
}

export async function doctor({ json }: JsonOption): Promise<Exit> {
  const db = openDatabase(dataFolder())
  const agents = await findAgents(db, await userEnvironment(true))
  db.close()
  const report = { node: process.versions.node, dataFolder: dataFolder(), workspaces: workspaces(), agents }
  const display = displayProblem()
  if (json) printJson({ ...report, display: { problem: display } })
  else {
    const line = (name: string, found: string | null, problem: Problem | null = null): void =>
      print(name.padEnd(14) + (problem ? `${problem.message}\n${' '.repeat(14)}${problem.remedy}` : found))
    line('Node', report.node)
    line('Data folder', report.dataFolder)
    line('Workspaces', report.workspaces.path, report.workspaces.problem)
    line('Display', 'found', display)
    for (const { name, version, path, problem } of agents) line(name, `${version}, ${path}`, problem)
  }
  if (report.workspaces.problem) return EXIT.failed
  return agents.some(({ problem }) => !problem) ? EXIT.passed : EXIT.notMeasured
}
