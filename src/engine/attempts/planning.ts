import { resolve } from 'node:path'
import { AGENT_NAMES, isStatedFor } from '../../domain/model/agent'
import { LIMITS } from '../../domain/model/limits'
import type { Plan } from '../../domain/model/plan'
import type { Run } from '../../domain/model/run'
import { agentsOf, slotsOf } from '../../domain/results/sampling'
import { counted } from '../../messages/amounts'
import { problemOf, Refusal } from '../../messages/problem'
import { words } from '../../messages/say'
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

export type Chosen = Pick<Plan, 'agents' | 'setup' | 'runsAhead' | 'sampling' | 'leavesOut'>

export function snapshotOf({ skill, snapshot }: Testable): Snapshot {
  if (snapshot) return snapshot
  throw new Refusal({
    message: skill.problem?.message ?? 'The skill cannot be read.',
    remedy: skill.problem?.remedy ?? 'See Checks.',
  })
}

export function requiredServersOf({ subject }: Testable): string[] {
  const declared = subject ? declaredRequirements(subject) : []
  return declared.filter(({ kind, optional }) => kind === 'mcp-server' && !optional).map(({ name }) => name)
}

/** A skill that is only staged beside the one under test. */
async function snapshotAt(given: string): Promise<Snapshot> {
  const folder = await findSkill(given)
  try {
    return await takeSnapshot(readSkillContent(folder))
  } catch (error) {
    const { message, remedy } = problemOf(error)
    throw new Refusal({ message: `${given} cannot be staged: ${words(message)}`, remedy })
  }
}

export function checkAgents({ agents, sampling }: Pick<Chosen, 'agents' | 'sampling'>): void {
  for (const [index, { agent, effort, custom }] of agents.entries()) {
    const name = AGENT_NAMES[agent]
    const adapter = agentOf(agent)
    if (agents.findIndex((each) => each.agent === agent) < index) {
      throw new Refusal({ message: `${name} is chosen twice.`, remedy: 'To compare two models, make a run for each.' })
    }
    if (sampling && isStatedFor(agent))
      throw new Refusal({ message: `${name} gives no evidence to sample.`, remedy: 'Use it in a walkthrough.' })
    if (agent === 'custom' && !custom)
      throw new Refusal({ message: 'The custom agent has no command.', remedy: 'Give it one.' })
    if (effort && !adapter?.takesEffort) {
      throw new Refusal({
        message: `${name} takes no reasoning effort on its command line.`,
        remedy: 'Set it in the agent’s own configuration.',
      })
    }
    if (sampling?.maxCost && !adapter?.reportsCost) {
      throw new Refusal({
        message: `${name} reports no cost, so a cap on cost would not hold.`,
        remedy: 'Cap the attempts instead.',
      })
    }
  }
}

/** Refuses what could not be run, before anything is stored or spent. Resolves to the neighbours. */
export async function checkChosen(testable: Testable, chosen: Chosen): Promise<Snapshot[]> {
  const { cases } = testable.skill
  const names = [snapshotOf(testable).name]
  if (cases.length === 0)
    throw new Refusal({ message: 'This skill has no cases.', remedy: 'Add some under Cases, or in manual_cases.md.' })
  checkAgents(chosen)
  const attempts = chosen.sampling ? slotsOf(cases, agentsOf({ plan: chosen }), chosen.sampling).length : 0
  if (attempts > LIMITS.attemptsOfOneRun) {
    const message = `That is ${counted(attempts, 'attempt')}, and a run holds ${LIMITS.attemptsOfOneRun.toLocaleString('en')}.`
    throw new Refusal({ message, remedy: 'Take fewer samples, or split the cases with `--shard`.' })
  }
  readMcpFile(chosen.setup.mcpFile && typedPath(chosen.setup.mcpFile))
  const neighbours: Snapshot[] = []
  for (const folder of chosen.setup.neighbours) {
    const neighbour = await snapshotAt(folder)
    if (names.includes(neighbour.name)) {
      throw new Refusal({
        message: `Two of the staged skills would be named ${neighbour.name}.`,
        remedy: `Leave out ${folder}.`,
      })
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
  const plan = planToStore(db, {
    ...{ ...chosen, setup, pins: pinsOf(folder, setup) },
    neighbours: neighbours.map(({ name, revision }) => ({ name, revisionId: revision.id })),
    requiredServers: requiredServersOf(testable),
    skillKind: testable.subject?.settings.kind ?? null,
  })
  return { folder, skillId: identify(db, testable.skill), skillName: snapshot.name, revision: snapshot.revision, plan }
}
