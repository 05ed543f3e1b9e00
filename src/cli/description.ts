import { realpathSync } from 'node:fs'
import { LIMITS } from '../domain/model/limits'
import type { Loading } from '../domain/model/loading'
import { DEFAULT_ROUNDS } from '../domain/model/plan'
import { targetOf } from '../domain/model/target'
import { characterCount } from '../domain/model/words'
import type { Improvement } from '../domain/results/improvement'
import { declaredTargets } from '../engine/attempts/pins'
import type { RunContext } from '../engine/attempts/context'
import { sweepWorkspaces } from '../engine/attempts/workspace'
import { checkContender, Contester, contestPlanOf } from '../engine/description/contester'
import { Improver } from '../engine/description/improver'
import { loadingsWith } from '../engine/description/preview'
import { improvementPlanOf, settingOf, type Setting } from '../engine/description/setting'
import { dataFolder } from '../engine/paths'
import { userEnvironment } from '../engine/process/environment'
import { writeDescription } from '../engine/release/description'
import { surveyOf } from '../engine/routing/survey'
import { readTestable } from '../engine/skills/content'
import { findSkill } from '../engine/skills/discovery'
import { closeDatabase } from '../engine/store/owners'
import { targetLabel } from '../messages/cell'
import { sentences } from '../messages/phrase'
import { problemOf, refusal } from '../messages/problem'
import { comparisonPhrase, improvementPlanLabel, stageLabel } from '../messages/routing'
import { say, words } from '../messages/say'
import { printImprovement, printKept, printTrials } from './description-output'
import { openStore } from './opening'
import { EXIT, print, printJson, tell, type Exit } from './output'
import { problemLine } from './routing-output'
import { chosenIn } from './run-choices'
import { drawBar } from './run-progress'
import type { RunOptions } from './run-options'
import { cancelledBySignals } from './signals'

interface DescriptionOptions extends RunOptions {
  readonly try?: string
  readonly improve?: boolean
  readonly rounds?: number
  readonly library?: string
  readonly apply?: boolean
}

const label = (): string | null => process.env.SKILLWALK_LABEL || null

async function settingFor(given: string, options: DescriptionOptions): Promise<Setting> {
  const testable = await readTestable(await findSkill(given))
  const { skill, subject } = testable
  for (const { file, line, message } of skill.caseProblems) tell(`${file}:${line}: ${words(message)}`)
  const all = chosenIn(options, declaredTargets(skill.folder, subject?.settings.targets))
  const choices = all.flatMap(({ agents, setup }) => agents.map((agent) => ({ agent, setup })))
  const [choice] = choices
  if (!choice || choices.length > 1) throw refusal('describe.one-agent', { count: choices.length })
  const { samples, concurrency, timeout = null } = options
  const library = options.library === undefined ? null : await surveyOf(options.library)
  const setting = await settingOf(testable, choice, library, { samples, concurrency, timeout })
  for (const note of setting.notes) tell(problemLine(note))
  return setting
}

function keptOf({ testable: { subject } }: Setting, text: string | null): Loading[] {
  return subject && text ? loadingsWith(subject, text) : []
}

/** Says what will be spent. For a dry run that is all, and it resolves to null. */
async function spending<Result>(
  { dryRun, json, allowNetwork: allowsNetwork }: DescriptionOptions,
  [known, announcement]: readonly [object, string],
  work: (context: Omit<RunContext, 'onChange'>) => Promise<Result>,
): Promise<Result | null> {
  if (dryRun && json) await printJson(() => known)
  else if (dryRun) print(words(sentences(announcement, say('cli.run.nothing-sent'))))
  if (dryRun) return null
  tell(announcement)
  const db = openStore()
  try {
    await sweepWorkspaces()
    const onError = (error: unknown): void => tell(problemLine(problemOf(error)))
    return await work({
      db,
      onError,
      allowsNetwork,
      env: userEnvironment(true),
      dataFolder: realpathSync.native(dataFolder()),
    })
  } finally {
    drawBar(null)
    closeDatabase(db)
  }
}

/** Applies the better text if asked, and ends the output. The results are paid for, so a refusal to write loses none. */
async function conclude(
  { testable, current }: Setting,
  { apply, json }: DescriptionOptions,
  { better, fields, exit }: { readonly better: string | null; readonly fields: object; readonly exit: Exit },
): Promise<Exit> {
  const applied = Boolean(better && apply)
  try {
    if (better && applied) writeDescription(testable.skill.folder, current, better)
  } catch (error) {
    if (!json) throw error
    await printJson(() => ({ ...fields, applied: false, error: problemOf(error) }))
    return EXIT.badInput
  }
  if (json) await printJson(() => ({ ...fields, applied }))
  else print(applied ? say('overview.trial.applied') : say('describe.untouched', { canApply: better !== null }))
  return exit
}

async function tryOne(setting: Setting, text: string, options: DescriptionOptions): Promise<Exit> {
  checkContender(setting, text)
  const { probes } = setting
  const plan = contestPlanOf(setting)
  const announcement = sentences(
    say('describe.plan', { ...plan, target: targetLabel(targetOf(setting, [])) }),
    say('improve.neighbours', plan),
  )
  const agents = keptOf(setting, text)
  // First, so that a bad cut can be seen before anything is spent on it.
  if (!options.json) printKept(agents)
  const made = await spending(options, [{ plan, agents }, words(announcement)], async (context) => {
    const onChange = (): void => drawBar(contester.state.progress)
    const contester: Contester = new Contester(setting, text, { ...context, onChange }, label())
    await cancelledBySignals(
      () => contester.cancel(),
      () => contester.finished,
    )
    return contester.state
  })
  if (!made) return EXIT.passed
  const { result, problem } = made
  if (!result) {
    if (options.json) await printJson(() => ({ plan, agents, conclusion: 'stopped', problem, applied: false }))
    else if (problem) print(problemLine(problem))
    return EXIT.notMeasured
  }
  const { current, tried, comparison, conclusion } = result
  if (!options.json) {
    printTrials(probes, current, tried)
    print(`\n${words(sentences(say(`describe.tried.${conclusion}`), comparisonPhrase(comparison, 'all')))}`)
  }
  const cases = probes.map(({ owner, case: { id, prompt, expect } }) => ({ id, prompt, expect, owner }))
  return conclude(setting, options, {
    better: conclusion === 'better' ? text : null,
    fields: { plan, agents, cases, ...result },
    exit: conclusion === 'worse' ? EXIT.failed : comparison.unmeasured > 0 ? EXIT.notMeasured : EXIT.passed,
  })
}

async function improve(setting: Setting, options: DescriptionOptions): Promise<Exit> {
  const plan = improvementPlanOf(setting, options.rounds ?? DEFAULT_ROUNDS)
  const made = await spending(options, [{ plan }, improvementPlanLabel(plan)], async (context) => {
    let told: Improvement['stage'] | undefined
    const onChange = (): void => {
      const { state } = improver
      if (state.stage !== told) drawBar(null)
      if (state.stage !== told) tell(stageLabel(state))
      told = state.stage
      drawBar(state.progress)
    }
    const improver: Improver = new Improver(setting, plan, { ...context, onChange }, label())
    await cancelledBySignals(
      () => improver.cancel(),
      () => improver.finished,
    )
    return improver.state
  })
  if (!made) return EXIT.passed
  const { folder, stage, progress, ...result } = made
  const better = result.conclusion === 'better' ? result.winner : null
  const agents = keptOf(setting, better)
  if (!options.json) {
    printImprovement(made)
    printKept(agents)
  }
  const exit = result.conclusion === 'stopped' ? EXIT.notMeasured : EXIT.passed
  return conclude(setting, options, { better, exit, fields: { ...result, agents } })
}

export async function description(given: string, options: DescriptionOptions): Promise<Exit> {
  const text = options.try?.trim()
  if (text === undefined && !options.improve) throw refusal('describe.what')
  const [count, limit] = [characterCount(text ?? ''), LIMITS.descriptionCharacters]
  if (text === '' || count > limit) throw refusal('describe.length', { count, limit })
  const setting = await settingFor(given, options)
  return text === undefined ? improve(setting, options) : tryOne(setting, text, options)
}
