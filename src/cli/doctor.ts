import type { CliAgentId } from '../domain/model/agent'
import type { Problem } from '../domain/model/problem'
import { findAgents } from '../engine/agents'
import { workspaceParent } from '../engine/attempts/workspace'
import { dataFolder } from '../engine/paths'
import { userEnvironment } from '../engine/process/environment'
import { openDatabase } from '../engine/store/database'
import { problemOf, Refusal } from '../messages/problem'
import { words } from '../messages/say'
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
  if ((options.model ?? options.report) !== undefined)
    throw new Refusal({
      message: '--model and --report belong to the self-test.',
      remedy: 'Add --try with the agent to test.',
    })
  const db = openDatabase(dataFolder())
  const agents = await findAgents(db, await userEnvironment(true))
  db.close()
  const report = { node: process.versions.node, dataFolder: dataFolder(), workspaces: workspaces(), agents }
  const display = displayProblem()
  if (options.json) printJson({ ...report, display: { problem: display } })
  else {
    const line = (name: string, found: string | null, problem: Problem | null = null): void =>
      print(
        name.padEnd(14) + (problem ? `${words(problem.message)}\n${' '.repeat(14)}${words(problem.remedy)}` : found),
      )
    line('Node', report.node)
    line('Data folder', report.dataFolder)
    line('Workspaces', report.workspaces.path, report.workspaces.problem)
    line('Display', 'found', display)
    for (const { name, version, path, problem } of agents) line(name, `${version}, ${path}`, problem)
    const usable = agents.find(({ problem }) => !problem)
    if (usable) print(`\nTo test an agent with two prompts on your own login: skillwalk doctor --try ${usable.id}`)
  }
  if (report.workspaces.problem) return EXIT.failed
  return agents.some(({ problem }) => !problem) ? EXIT.passed : EXIT.notMeasured
}
