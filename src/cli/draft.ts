import { realpathSync } from 'node:fs'
import type { Drafts } from '../domain/contract'
import { AGENT_NAMES, type CliAgentId } from '../domain/model/agent'
import { MODEL_NAME, type AgentChoice } from '../domain/model/plan'
import type { Problem } from '../domain/model/problem'
import { checkAgents } from '../engine/attempts/planning'
import { askModel } from '../engine/attempts/question'
import { draftingPrompt, draftsIn } from '../engine/cases/draft'
import { tidied } from '../engine/cases/edit'
import { CaseEditor } from '../engine/cases/editor'
import { withYamlCases } from '../engine/cases/formats/structured/own-yaml'
import { dataFolder } from '../engine/paths'
import { userEnvironment } from '../engine/process/environment'
import { readSkillContent, type SkillContent } from '../engine/skills/content'
import { findSkill } from '../engine/skills/discovery'
import { closeDatabase } from '../engine/store/owners'
import { sentences } from '../messages/phrase'
import { problemOf, refusal } from '../messages/problem'
import { say, words } from '../messages/say'
import { openStore } from './opening'
import { EXIT, print, printJson, tell, type Exit, type JsonOption } from './output'
import { untilCancelled } from './signals'

export interface DraftOptions extends JsonOption {
  readonly agent: CliAgentId
  readonly model?: string
  readonly effort?: string
  readonly save?: boolean
}

export type Outcome = Drafts & { readonly saved: boolean; readonly problem: Problem | null }

async function ask(
  { content, cases: { cases } }: SkillContent,
  choice: AgentChoice,
  signal: AbortSignal,
): Promise<Outcome> {
  const db = openStore()
  const context = { db, env: userEnvironment(true), dataFolder: realpathSync.native(dataFolder()) }
  try {
    signal.throwIfAborted()
    const { reply } = await askModel(choice, draftingPrompt(content, cases), context, signal)
    return { ...draftsIn(reply, cases), saved: false, problem: null }
  } catch (error) {
    const problem = problemOf(signal.aborted ? refusal('draft.cancelled') : error)
    return { cases: [], duplicates: 0, unusable: 0, saved: false, problem }
  } finally {
    closeDatabase(db)
  }
}

/** Drafts that cannot be saved are still printed, since they have been paid for. */
function withSaved({ folder, name }: SkillContent, drafts: Outcome): Outcome {
  try {
    new CaseEditor(folder).apply(name, '', (edit) => edit.add(drafts.cases.map(tidied)))
    return { ...drafts, saved: true }
  } catch (error) {
    return { ...drafts, problem: problemOf(error) }
  }
}

export function printDrafts({ cases, duplicates, unusable, saved, problem }: Outcome): void {
  const count = cases.length
  const added = cases.map(({ kind, ...fields }) => ({ fields }))
  if (count > 0) print(withYamlCases('cases.yaml', '', added).trimEnd())
  if (problem) return tell(`${words(problem.message)}\n${words(problem.remedy)}`)
  tell(
    words(
      sentences(
        count === 0 ? say('draft.nothing-new') : say(saved ? 'draft.saved' : 'draft.not-saved', { count }),
        duplicates > 0 && say('cases-screen.draft.duplicates', { count: duplicates }),
        unusable > 0 && say('cases-screen.draft.unusable', { count: unusable }),
      ),
    ),
  )
}

export function choiceIn({ agent, model, effort }: DraftOptions): AgentChoice {
  for (const [flag, text] of Object.entries({ '--model': model, '--effort': effort }))
    if (text !== undefined && !MODEL_NAME.test(text)) throw refusal('usage.bad-name', { flag, text })
  const choice = { agent, model: model ?? null, effort: effort ?? null }
  checkAgents({ agents: [choice], sampling: null })
  return choice
}

export async function draftFor(
  skill: SkillContent,
  choice: AgentChoice,
  { save }: DraftOptions,
  signal: AbortSignal,
): Promise<{ outcome: Outcome; exitCode: Exit }> {
  const drafts = await ask(skill, choice, signal)
  const outcome = save && drafts.cases.length > 0 ? withSaved(skill, drafts) : drafts
  return { outcome, exitCode: drafts.problem ? EXIT.notMeasured : outcome.problem ? EXIT.badInput : EXIT.passed }
}

/** As with `run`, giving the command is the user's consent, so it asks no question. */
export async function draft(given: string, options: DraftOptions): Promise<Exit> {
  const choice = choiceIn(options)
  const skill = readSkillContent(await findSkill(given))
  tell(say('draft.asking', { name: AGENT_NAMES[options.agent] }))
  const { outcome, exitCode } = await untilCancelled((signal) => draftFor(skill, choice, options, signal))
  if (options.json) await printJson(() => outcome)
  else printDrafts(outcome)
  return exitCode
}
