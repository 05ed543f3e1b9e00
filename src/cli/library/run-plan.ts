import { basename, resolve } from 'node:path'
import { z } from 'zod'
import { faultsAmong } from '../../domain/model/case'
import { withGolden } from '../../domain/model/case-filter'
import { parseJson } from '../../domain/model/json'
import { readMcpFile } from '../../engine/agents/mcp'
import { checkAgents } from '../../engine/attempts/planning'
import { readCases } from '../../engine/cases'
import { readingOnce } from '../../engine/files/read-once'
import { dataFolder, pathFrom, typedPath } from '../../engine/paths'
import { readTestable, type Testable } from '../../engine/skills/content'
import { findSkill } from '../../engine/skills/discovery'
import { skillNameAt } from '../../engine/skills/source'
import type { Db } from '../../engine/store/database'
import { skillOfRun } from '../../engine/store/runs'
import { getSetting, setSetting } from '../../engine/store/settings'
import { codeOf } from '../../messages/json'
import { problem } from '../../messages/phrase'
import { Refusal, refusal } from '../../messages/problem'
import { EXIT } from '../output'
import { chosenIn, matchedCases, shardOf } from '../run-choices'
import { continuedJob, jobsFor, type Job } from '../run-job'
import { readNeeds } from '../run-needed'
import type { RunOptions } from '../run-options'
import { brokenEntry, type Entry } from './entries'
import type { Selection } from './selection'

/** What is to be run of one skill. With an `error`, nothing is. */
export interface Planned extends Entry {
  readonly jobs: readonly Job[]
  readonly warnings: readonly string[]
}

const NOTHING = { jobs: [], warnings: [] }
/** When no skill can do without them, the fault is in the command. */
const OF_THE_COMMAND = ['cli.run.no-agent', 'cli.run.settings-alone']

function plannedOf({ skill }: Testable, jobs: readonly Job[], warnings: readonly string[]): Planned {
  return { path: skill.folder, name: skill.name, exitCode: EXIT.passed, jobs, warnings }
}

/** Having none is not a fault of the skill, but it has shown nothing either. */
function withoutCases({ skill: { folder: path, name, caseProblems } }: Testable): Planned {
  const [fault] = faultsAmong(caseProblems)
  if (!fault) return { ...NOTHING, path, name, exitCode: EXIT.notMeasured, error: problem('planning.no-cases') }
  const { file, line, message } = fault
  return { ...NOTHING, ...brokenEntry(path, refusal('library.run.unreadable-cases', { file, line, message })) }
}

/** Refuses once what every skill would refuse. Resolves to the folders of the neighbours. */
async function checkFlags(options: RunOptions): Promise<string[]> {
  if (options.agent) chosenIn(options, []).forEach(checkAgents)
  if (options.mcp) readMcpFile(typedPath(options.mcp))
  return Promise.all((options.with ?? []).map(findSkill))
}

export async function planLibrary({ folders, unchanged = [] }: Selection, options: RunOptions): Promise<Planned[]> {
  const neighbours = await checkFlags(options)
  const needs = options.needed ? await readNeeds(folders) : null
  return readingOnce(async () => {
    const skills: Testable[] = []
    for (const folder of folders) skills.push(await readTestable(folder))
    const isFiltered = folders.length > 0 && Boolean(options.case ?? options.tag)
    const all = skills.flatMap(({ skill }) => skill.cases)
    // A filter is a mistake only if nothing in the whole library matches it.
    const others = isFiltered ? unchanged.flatMap((folder) => readCases(folder, skillNameAt(folder)).cases) : []
    const matched = isFiltered ? matchedCases([...all, ...others], options) : new Set(all)
    const planned: Planned[] = []
    let dealt = 0
    for (const testable of skills) {
      const { folder, cases, caseProblems, problem: unread } = testable.skill
      // What could not be read may hold a case that matches.
      if (isFiltered && !cases.some((each) => matched.has(each)) && faultsAmong(caseProblems).length === 0) continue
      const filtered = withGolden(cases, matched)
      const warnings: string[] = []
      // Dealt before anything that depends on this machine's results, so that the shards always add up.
      const portion = { cases: shardOf(filtered, options, dealt), needs: needs?.get(folder) }
      dealt += filtered.length
      const own = options.with ? { ...options, with: neighbours.filter((each) => each !== folder) } : options
      try {
        if (cases.length === 0 && !unread) planned.push(withoutCases(testable))
        else
          planned.push(
            plannedOf(testable, await jobsFor(testable, own, portion, (text) => warnings.push(text)), warnings),
          )
      } catch (error) {
        planned.push({ ...NOTHING, ...brokenEntry(folder, error), warnings })
      }
    }
    const usage = planned.find(({ error }) => error && OF_THE_COMMAND.includes(codeOf(error.message)))?.error
    if (usage && planned.every(({ error }) => error)) throw new Refusal(usage)
    return planned
  })
}

const Runs = z.array(z.object({ path: z.string(), id: z.string() }))

/** So that `--resume` and `--retry` take up these runs, and no older one that was left unfinished. */
export function rememberRuns(db: Db, { root }: Selection, runs: readonly { folder: string; id: string }[]): void {
  const written = runs.map(({ folder, id }) => ({ path: pathFrom(root, folder), id }))
  setSetting(db, `library-runs.${root}`, JSON.stringify(written))
}

export async function continueLibrary(db: Db, { root, folders }: Selection, options: RunOptions): Promise<Planned[]> {
  const flag = options.retry ? 'retry' : 'resume'
  const given = options[flag]
  if (given !== true && given !== 'latest') throw refusal('library.run.has-id', { flag: `--${flag}` })
  const remembered = Runs.safeParse(parseJson(getSetting(db, `library-runs.${root}`) ?? '')).data ?? []
  const byFolder = Map.groupBy(
    remembered.filter(({ id }) => skillOfRun(db, id)),
    ({ path }) => resolve(root, path),
  )
  const planned: Planned[] = []
  await readingOnce(async () => {
    for (const folder of folders.filter((each) => byFolder.has(each))) {
      try {
        const jobs: Job[] = []
        for (const { id } of byFolder.get(folder) ?? [])
          jobs.push(await continuedJob(db, folder, { ...options, [flag]: id }))
        planned.push(plannedOf(await readTestable(folder), jobs, []))
      } catch (error) {
        planned.push({ ...NOTHING, ...brokenEntry(folder, error) })
      }
    }
  })
  if (planned.length > 0) return planned
  throw refusal('library.run.none-to-continue', { name: basename(root), folder: dataFolder() })
}
