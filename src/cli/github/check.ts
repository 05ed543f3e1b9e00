// The Action's main step. It has no token, since it runs the skills' scripts and the agents.
import { randomUUID } from 'node:crypto'
import { appendFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { releaseOf } from '../../domain/gate/release'
import type { Problem } from '../../domain/model/problem'
import { userEnvironment, type Environment } from '../../engine/process/environment'
import { execute } from '../../engine/process/execute'
import { outwardMask } from '../../engine/review-file'
import { REVIEW_FILE } from '../../engine/review-file/name'
import { SKILL_FILE, skillsAt } from '../../engine/skills/discovery'
import { closeDatabase } from '../../engine/store/owners'
import { blockerText } from '../../messages/blocker'
import { problem, sentences } from '../../messages/phrase'
import { problemOf, refusal } from '../../messages/problem'
import { say, words } from '../../messages/say'
import { checkAll } from '../check'
import type { Entry as Checked } from '../check-entry'
import { annotate, printSkills } from '../check-output'
import { gatherEach } from '../gathering'
import { brokenEntry, worstExit } from '../library/entries'
import { gatedOf, type Gated } from '../library/gate'
import { keepChanged } from '../library/selection'
import { openStore } from '../opening'
import { EXIT, print, type Exit } from '../output'
import { affectedAmong, withExposed } from '../routing-gate'
import { annotation } from './annotation'
import { baseOf } from './base'
import { input, isFromFork, isOn, readEvent, sampleFlags, type Event } from './context'
import { reportText, type Report } from './report'

interface Located extends Gated {
  /** By case id: where it is written. */
  readonly sources?: ReadonlyMap<string, { readonly file: string; readonly line: number } | null>
}

interface Found extends Omit<Report, 'commit' | 'mask'> {
  readonly skills: readonly Located[]
  readonly checked: readonly Checked[]
}

/** Through these files, what an agent runs could set this job's outputs or its later steps' variables. */
const OF_THE_RUNNER = /^GITHUB_(OUTPUT|ENV|PATH|STATE|STEP_SUMMARY)$/
/** The checks annotate these themselves. */
const ANNOTATED = ['finding', 'scripts-failed']
const RESULTS: Record<Exit, string> = { 0: 'pass', 1: 'fail', 2: 'error', 3: 'not-measured' }

/** Resolves to the exit code. Undefined if the run could not be made. */
async function sample(args: readonly string[]): Promise<Exit | undefined> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_THE_RUNNER.test(name)))
  const options = { env, extendEnv: false, stdio: ['ignore', 'inherit', 'inherit'] } as const
  const { exitCode } = await execute(process.execPath, [process.argv[1] ?? '', 'run', ...args], options)
  return [EXIT.passed, EXIT.failed, EXIT.notMeasured].find((code) => code === exitCode)
}

function gateEach(folders: readonly string[], needsSignOff: boolean): Promise<Located[]> {
  const db = openStore()
  return gatherEach<Located>(
    db,
    folders,
    ({ inspection, gathered }) => ({
      ...gatedOf(inspection, releaseOf({ ...gathered.facts, needsSignOff })),
      sources: new Map(inspection.skill.cases.map(({ id, source }) => [id, source])),
    }),
    brokenEntry,
  ).finally(() => closeDatabase(db))
}

async function checkSkills(event: Event, env: Environment): Promise<Found> {
  // That event checks out the base, where nothing has changed, and gives a fork's code the secrets if told otherwise.
  if (process.env.GITHUB_EVENT_NAME === 'pull_request_target') throw refusal('action.wrong-event')
  const [needsSignOff, scripts, isChangedOnly] = [isOn('require-sign-off'), isOn('scripts'), isOn('changed-only')]
  const flags = sampleFlags()
  const { root, skills: all } = await skillsAt(input('path') || '.')
  const base = isChangedOnly ? await baseOf(root, event, env) : null
  const folders = base ? await keepChanged({ root, folders: all }, base) : all
  const library = { root, folders, unchanged: all.filter((folder) => !folders.includes(folder)) }
  const exposed = await withExposed(library, base ?? undefined)
  const notices = isChangedOnly && !base ? [say('action.no-base')] : []
  const found = { notices, isChangedOnly: base !== null }
  if (exposed.length === 0) return { ...found, skills: [], checked: [] }

  const { entries: checked } = await checkAll(root, { scripts, ...(base && { changed: base }) })
  if (checked.length > 0) printSkills(checked, undefined, false)
  const isWithheld = flags.length > 0 && isFromFork(event)
  if (isWithheld) notices.push(say('action.fork-not-sampled'))
  const isSampled = flags.length > 0 && !isWithheld
  const exit = isSampled ? await sample([root, ...(base ? ['--changed', base] : []), ...flags]) : EXIT.passed
  // A failure is the release check's to report. But that never requires routing, so it would not miss a result.
  const isRouted = flags.includes('--routing')
  const error =
    exit === undefined
      ? problem('action.not-sampled')
      : isRouted && exit === EXIT.notMeasured
        ? problem('action.not-routed')
        : undefined
  const skills = affectedAmong(await gateEach(exposed, needsSignOff), library)
  return { ...found, checked, error, skills, isChangedOnly: found.isChangedOnly && skills.length === folders.length }
}

function annotationsOf({ path, name, release, sources, error }: Located, mask: Report['mask']): string[] {
  const textOf = ({ message, remedy }: Problem): string => mask(words(sentences(message, remedy)))
  const whole = { file: SKILL_FILE, line: 1 }
  const at = ({ file, line }: typeof whole, said: Problem): string =>
    annotation('error', textOf(said), { path: join(path, file), line, title: say('action.annotation', { name }) })
  const blockers = release?.gate.blockers.filter(({ cause }) => !ANNOTATED.includes(cause.code)) ?? []
  return [
    ...(error && !release ? [at(whole, error)] : []),
    ...blockers.map((each) => {
      const { cause, caseIds } = each
      if (cause.code === 'review-file') return at({ file: REVIEW_FILE, line: 1 }, blockerText(each))
      return at(cause.code === 'case-file' ? cause.fault : (sources?.get(caseIds[0] ?? '') ?? whole), blockerText(each))
    }),
  ]
}

export async function checkInGitHub(): Promise<Exit> {
  const { GITHUB_STEP_SUMMARY: summary, GITHUB_OUTPUT: outputs, GITHUB_SHA = '', RUNNER_TEMP = tmpdir() } = process.env
  const [event, env] = [readEvent(), await userEnvironment(true)]
  // The log quotes skills, tests and models. The runner takes no line of it for a command until it sees this word again.
  const resume = randomUUID()
  print(`::stop-commands::${resume}`)
  const found = await checkSkills(event, env).catch((error: unknown): Found => ({
    ...{ skills: [], checked: [], notices: [], isChangedOnly: false },
    error: problemOf(error),
  }))
  const { skills, checked, error, notices } = found
  const mask = outwardMask(
    env,
    skills.map(({ path }) => path),
  )
  print(`\n::${resume}::`)

  // GitHub shows only the first few, so the reasons for the result come first.
  if (error) print(annotation('error', mask(words(sentences(error.message, error.remedy)))))
  for (const line of skills.flatMap((each) => annotationsOf(each, mask))) print(line)
  annotate(checked, print)
  for (const notice of notices) print(annotation('notice', notice))

  const exit = error ? EXIT.badInput : worstExit(skills)
  const text = reportText({ ...found, mask, commit: event.pull_request?.head.sha ?? GITHUB_SHA })
  const report = join(RUNNER_TEMP, `skillwalk-${randomUUID()}.md`)
  writeFileSync(report, text)
  if (summary) appendFileSync(summary, text)
  const result = !error && skills.length === 0 ? 'unchanged' : RESULTS[exit]
  if (outputs) appendFileSync(outputs, `result=${result}\nreport=${report}\n`)
  return exit
}
