import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import type { EngineApi } from '../../domain/contract'
import type { AgentId } from '../../domain/model/agent'
import { choiceOf, DEFAULT_SAMPLING, DEFAULT_SETUP, type Choices } from '../../domain/model/plan'
import { Refusal } from '../../domain/model/problem'
import { snapshotOf } from '../attempts/planning'
import { askModel } from '../attempts/question'
import type { Inspection } from '../checks/inspect'
import { readText, rewriteText } from '../files/text'
import { asCandidate, descriptionIn, proposingPrompt, triggerCases, withDescription } from '../release/description'
import { SKILL_FILE } from '../skills/discovery'
import { now } from '../store/database'
import { assertTrusted } from '../store/folders'
import { saveRevision } from '../store/revisions'
import { lastPlanWith } from '../store/runs'
import { addSignOff } from '../store/sign-offs'
import type { Engine } from '../workbench/engine'

type Calls = 'readRelease' | 'signOff' | `${'try' | 'propose' | 'apply'}Description` | 'sampleCurrent' | 'cancelTrial'

/** The calls of the Overview screen. */
export function releaseApi(engine: Engine): Pick<EngineApi, Calls> {
  const { db, trials, samplings } = engine
  const label = engine.options.label ?? null
  function trusted(): Promise<Inspection> {
    assertTrusted(db, engine.bench.skill.inspection.skill.folder)
    return engine.bench.skill.refresh()
  }
  /** As the agent was last sampled, so that only the description differs. */
  function choicesFor(agent: AgentId, folder: string): Choices {
    const plan = lastPlanWith(db, folder, agent)
    return {
      agents: [plan?.agents.find((each) => each.agent === agent) ?? choiceOf(agent)],
      setup: plan?.setup ?? DEFAULT_SETUP,
    }
  }

  return {
    readRelease: () => engine.release(),
    signOff: (revisionId, { tester, note }, reasons) =>
      engine.change(async () => {
        const inspection = await engine.bench.skill.refresh()
        const snapshot = snapshotOf(inspection)
        const { blockers, waived } = (await engine.release()).gate
        const given = new Map(reasons)
        if (snapshot.revision.id !== revisionId || blockers.some(({ id }) => !given.has(id)))
          throw new Refusal('The skill or its results changed while you were signing.', 'Look at the gate again.')
        const waivers = [...waived, ...blockers.map((each) => ({ ...each, reason: given.get(each.id) ?? '' }))]
        const bare = waivers.find(({ reason }) => !reason)
        if (bare)
          throw new Refusal(`This has no reason to be waived: ${bare.message}`, 'Give one, or clear the blocker.')
        saveRevision(db, snapshot)
        addSignOff(db, inspection.skill, {
          ...{ id: randomUUID(), revision: snapshot.revision, tester, note, createdAt: now() },
          waivers: waivers.map(({ id, message, reason }) => ({ id, message, reason })),
        })
      }),
    tryDescription: (candidate, agent, samples) =>
      engine.changeSampling(async () => {
        const inspection = asCandidate(await trusted(), candidate)
        await trials.start(
          inspection,
          choicesFor(agent, inspection.skill.folder),
          { ...DEFAULT_SAMPLING, samples, candidate },
          label,
        )
      }),
    sampleCurrent: () =>
      engine.changeSampling(async () => {
        if (!trials.state) throw new Refusal('No candidate has been tried.', 'Try one first.')
        const { agents, setup, sampling } = trials.state.plan
        const inspection = await trusted()
        const narrowed = { ...inspection, skill: { ...inspection.skill, cases: triggerCases(inspection.skill) } }
        await samplings.start(narrowed, { agents, setup }, { ...DEFAULT_SAMPLING, samples: sampling.samples }, label)
      }),
    cancelTrial: () => trials.cancel(),
    async proposeDescription(choice) {
      const { skill } = await trusted()
      const prompt = proposingPrompt(readText(join(skill.folder, SKILL_FILE)), (await engine.release()).cases)
      const answer = await engine.questions.ask((signal) => askModel(choice, prompt, engine.context, signal))
      return answer && descriptionIn(answer.reply)
    },
    applyDescription: (seen, description) =>
      engine.change(async () => {
        const { skill } = await engine.bench.skill.refresh()
        if (skill.description !== seen)
          throw new Refusal(
            'The description has been edited meanwhile, and was left as it is.',
            'Compare the two again.',
          )
        const path = join(skill.folder, SKILL_FILE)
        rewriteText(path, withDescription(readText(path), description))
        await engine.bench.skill.refresh()
      }),
  }
}
