import { realpathSync } from 'node:fs'
import type { Drafts } from '../domain/contract'
import { AGENT_NAMES, type CliAgentId } from '../domain/model/agent'
import { MODEL_NAME, type AgentChoice } from '../domain/model/plan'
import type { Problem } from '../domain/model/problem'
import { CANCELLED } from '../engine/attempts/failures'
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
import { cancelledBySignals } from './signals'

interface Options extends JsonOption {
  readonly agent: CliAgentId
  readonly model?: string
  readonly effort?: string
  readonly save?: boolean
}

type Outcome = Drafts & { readonly saved: boolean; readonly problem: Problem | null }

async function ask({ content, cases: { cases } }: SkillContent, choice: AgentChoice): Promise<Outcome> {
  const db = openStore()
  const context = { db, env: userEnvironment(true), dataFolder: realpathSync.native(dataFolder()) }
  const abort = new AbortController()
  try {
    const { reply } = await cancelledBySignals(
      () => abort.abort(CANCELLED),
      () => askModel(choice, draftingPrompt(content, cases), context, abort.signal),
    )
    return { ...draftsIn(reply, cases), saved: false, problem: null }
  } catch (error) {
    const problem = problemOf(abort.signal.aborted ? refusal('draft.cancelled') : error)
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

function printDrafts({ cases, duplicates, unusable, saved, problem }: Outcome): void {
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

/** As with `run`, giving the command is the user's consent, so it asks no question. */
export async function draft(given: string, { agent, model, effort, save, json }: Options): Promise<Exit> {
  for (const [flag, text] of Object.entries({ '--model': model, '--effort': effort }))
    if (text !== undefined && !MODEL_NAME.test(text)) throw refusal('usage.bad-name', { flag, text })
  const choice = { agent, model: model ?? null, effort: effort ?? null }
  checkAgents({ agents: [choice], sampling: null })
  const skill = readSkillContent(await findSkill(given))
  tell(say('draft.asking', { name: AGENT_NAMES[agent] }))
  const drafts = await ask(skill, choice)
  const outcome = save && drafts.cases.length > 0 ? withSaved(skill, drafts) : drafts
  if (json) await printJson(() => outcome)
  else printDrafts(outcome)
  return drafts.problem ? EXIT.notMeasured : outcome.problem ? EXIT.badInput : EXIT.passed
}
