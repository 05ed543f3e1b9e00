import { resolve } from 'node:path'
import { isStatedFor } from '../../domain/model/agent'
import { isNamedBy, nameAmong } from '../../domain/model/column'
import { LIMITS } from '../../domain/model/limits'
import { mockedIn } from '../../domain/model/mocks'
import type { Plan } from '../../domain/model/plan'
import type { Run } from '../../domain/model/run'
import { slotsOf } from '../../domain/results/sampling'
import { agentName } from '../../messages/agent'
import { columnPhrase } from '../../messages/column'
import { phrase, problem } from '../../messages/phrase'
import { problemOf, Refusal, refusal } from '../../messages/problem'
import { agentOf } from '../agents'
import { readMcpFile } from '../agents/mcp'
import { saveFixtures } from '../delivery/fixtures'
import { typedPath } from '../paths'
import { declaredRequirements } from '../requirements/declared'
import { learnSetup } from '../secrets/sources'
import { readSkillContent, type Testable } from '../skills/content'
import { findSkill } from '../skills/discovery'
import { identify } from '../skills/identity'
import { takeSnapshot, type Snapshot } from '../skills/revision'
import type { Db } from '../store/database'
import { maskOf, planToStore } from '../store/masking'
import { saveRevision } from '../store/revisions'
import { originalRule } from './originals'
import { pinsOf, readRule } from './pins'

/** What a run tests, and how. */
export type Assignment = Pick<Run, 'skillName' | 'revision' | 'plan'> & { readonly folder: string }

export type Chosen = Pick<Plan, 'agents' | 'setup' | 'runsAhead' | 'sampling' | 'leavesOut' | 'judge'>

export function snapshotOf({ skill, snapshot }: Testable): Snapshot {
  if (snapshot) return snapshot
  throw new Refusal(skill.problem ?? problem('planning.unreadable-skill'))
}

export function requiredServersOf({ subject }: Testable): string[] {
  const declared = subject ? declaredRequirements(subject) : []
  return declared.filter(({ kind, optional }) => kind === 'mcp-server' && !optional).map(({ name }) => name)
}

/** A skill that is only staged beside the one under test. */
async function snapshotAt(given: string): Promise<Snapshot> {
  const folder = await findSkill(given)
  try {
    // Its own workspace plays no part.
    return await takeSnapshot({ ...readSkillContent(folder), cases: {} })
  } catch (error) {
    const { message, remedy } = problemOf(error)
    throw new Refusal({ message: phrase('planning.not-copied', { path: given, cause: message }), remedy })
  }
}

export function checkAgents({ agents, sampling }: Pick<Chosen, 'agents' | 'sampling'>): void {
  if (agents.length > LIMITS.columns)
    throw refusal('planning.too-many-columns', { count: agents.length, limit: LIMITS.columns })
  for (const [index, choice] of agents.entries()) {
    const { agent, effort, custom } = choice
    const name = agentName(agent)
    const adapter = agentOf(agent)
    if (agents.findIndex((each) => isNamedBy(choice, each)) < index) {
      throw refusal('planning.agent-twice', { name: columnPhrase(nameAmong(agents, choice)) })
    }
    if (sampling && isStatedFor(agent)) throw refusal('planning.cannot-sample', { name })
    if (agent === 'custom' && !custom) throw refusal('planning.no-command')
    if (effort && !adapter?.takesEffort) {
      throw refusal('planning.no-effort', { name })
    }
    if (sampling?.maxCost && !adapter?.reportsCost) {
      throw refusal('planning.no-cost', { name })
    }
  }
}

/** Refuses what could not be run, before anything is stored or spent. Resolves to the neighbours. */
export async function checkChosen(testable: Testable, chosen: Chosen): Promise<Snapshot[]> {
  const { cases } = testable.skill
  const names = [snapshotOf(testable).name]
  if (cases.length === 0) throw refusal('planning.no-cases')
  checkAgents(chosen)
  if (mockedIn(cases) && chosen.agents.some(({ agent }) => agent === 'custom')) throw refusal('mock.no-custom-agent')
  const attempts = chosen.sampling ? slotsOf(cases, chosen.agents, chosen.sampling).length : 0
  if (attempts > LIMITS.attemptsOfOneRun) {
    throw refusal('planning.too-many-attempts', { count: attempts, limit: LIMITS.attemptsOfOneRun })
  }
  readMcpFile(chosen.setup.mcpFile && typedPath(chosen.setup.mcpFile))
  const neighbours: Snapshot[] = []
  for (const folder of chosen.setup.neighbours) {
    const neighbour = await snapshotAt(folder)
    if (names.includes(neighbour.name)) {
      throw refusal('planning.same-name', { name: neighbour.name, folder })
    }
    names.push(neighbour.name)
    neighbours.push(neighbour)
  }
  return neighbours
}

/** Pins the choices to what is on disk now, and stores those revisions. */
export async function assignmentOf(
  db: Db,
  testable: Testable,
  chosen: Chosen,
): Promise<Assignment & { readonly skillId: string }> {
  const neighbours = await checkChosen(testable, chosen)
  const snapshot = snapshotOf(testable)
  const { folder } = testable.skill
  const { neighbours: given, ruleFile, mcpFile } = chosen.setup
  // A run may be resumed from another working folder.
  const setup = {
    ...chosen.setup,
    neighbours: await Promise.all(given.map(findSkill)),
    mcpFile: mcpFile && resolve(typedPath(mcpFile)),
    ...(ruleFile
      ? { ruleFile: resolve(ruleFile), rule: readRule(ruleFile) }
      : { rule: originalRule(db, chosen.setup) }),
  }
  learnSetup(maskOf(db), folder, setup)
  for (const each of [snapshot, ...neighbours]) saveRevision(db, each)
  saveFixtures(db, folder, testable.skill.cases)
  const mocked = mockedIn(testable.skill.cases)
  const plan = planToStore(db, {
    ...{ ...chosen, setup, pins: pinsOf(folder, setup) },
    neighbours: neighbours.map(({ name, revision }) => ({ name, revisionId: revision.id })),
    requiredServers: requiredServersOf(testable),
    ...(mocked && { mocked }),
    skillKind: testable.subject?.settings.kind ?? null,
  })
  return { folder, skillId: identify(db, testable.skill), skillName: snapshot.name, revision: snapshot.revision, plan }
}
