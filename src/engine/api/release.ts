import { randomUUID } from 'node:crypto'
import { join, resolve } from 'node:path'
import type { EngineApi } from '../../domain/contract'
import { releaseOf, triggeringOn } from '../../domain/gate/release'
import { DEFAULT_SAMPLING } from '../../domain/model/plan'
import { refusal, Refusal } from '../../messages/problem'
import { withPaths } from '../../domain/model/target'
import { blockerText } from '../../messages/blocker'
import { declaredTargets } from '../attempts/pins'
import { snapshotOf } from '../attempts/planning'
import { askModel } from '../attempts/question'
import type { Inspection } from '../checks/inspect'
import { readText, rewriteText } from '../files/text'
import { pathFrom } from '../paths'
import { asCandidate, descriptionIn, proposingPrompt, triggerCases, withDescription } from '../release/description'
import { viewOf } from '../release/view'
import { SKILL_FILE } from '../skills/discovery'
import { writeTargets } from '../skills/write-targets'
import { now } from '../store/database'
import { assertTrusted } from '../store/folders'
import { saveRevision } from '../store/revisions'
import { addSignOff } from '../store/sign-offs'
import type { Engine } from '../workbench/engine'

type Calls =
  | `read${'Release' | 'Triggering'}`
  | 'setTargets'
  | 'signOff'
  | `${'try' | 'propose' | 'apply'}Description`
  | 'sampleCurrent'
  | 'cancelTrial'

/** The calls of the Overview screen. */
export function releaseApi(engine: Engine): Pick<EngineApi, Calls> {
  const { db, trials, samplings } = engine
  const label = engine.options.label ?? null
  function trusted(): Promise<Inspection> {
    assertTrusted(db, engine.bench.skill.inspection.skill.folder)
    return engine.bench.skill.refresh()
  }

  return {
    readRelease: async () => viewOf(db, await engine.gather()),
    readTriggering: async (targetKey) => triggeringOn((await engine.gather()).facts, targetKey),
    setTargets: (targets) =>
      engine.change(async () => {
        const { skill, subject } = await engine.bench.skill.refresh()
        const [problem] = subject?.settings.problems ?? []
        if (problem)
          throw refusal('skill-settings.fix-first', {
            file: problem.file,
            line: problem.line,
            message: problem.message,
          })
        const own = targets.map((each) =>
          withPaths(each, (path) => pathFrom(skill.folder, resolve(skill.folder, path))),
        )
        const known = declaredTargets(skill.folder, subject?.settings.targets).map(({ target }) => target.key)
        const unusable = declaredTargets(skill.folder, own).find(
          ({ target, problem }) => problem && !known.includes(target.key),
        )?.problem
        if (unusable) throw new Refusal(unusable)
        writeTargets(skill.folder, own, subject?.repository ?? null)
        await engine.bench.skill.refresh()
      }),
    signOff: (revisionId, { tester, note }, reasons) =>
      engine.change(async () => {
        const inspection = await engine.bench.skill.refresh()
        const snapshot = snapshotOf(inspection)
        const { facts, skillId } = await engine.gather()
        const { blockers, waived } = releaseOf(facts).gate
        const given = new Map(reasons)
        if (snapshot.revision.id !== revisionId || blockers.some(({ id }) => !given.has(id)))
          throw refusal('bench.changed-while-signing')
        const waivers = [...waived, ...blockers.map((each) => ({ ...each, reason: given.get(each.id) ?? '' }))]
        const bare = waivers.find(({ reason }) => !reason)
        if (bare) throw refusal('bench.waiver-without-reason', { blocker: blockerText(bare).message })
        saveRevision(db, snapshot)
        addSignOff(
          db,
          { id: skillId, name: snapshot.name },
          {
            ...{ id: randomUUID(), revision: snapshot.revision, tester, note, createdAt: now() },
            waivers: waivers.map((each) => ({
              id: each.id,
              message: blockerText(each).message,
              reason: each.reason,
              covers: each.covers,
            })),
          },
        )
      }),
    tryDescription: (candidate, { agent, setup }, samples) =>
      engine.changeSampling(async () => {
        const inspection = asCandidate(await trusted(), candidate)
        await trials.start(inspection, { agents: [agent], setup }, { ...DEFAULT_SAMPLING, samples, candidate }, label)
      }),
    sampleCurrent: () =>
      engine.changeSampling(async () => {
        if (!trials.state) throw refusal('new-description.none-tried')
        const { agents, setup, sampling } = trials.state.plan
        const inspection = await trusted()
        const narrowed = { ...inspection, skill: { ...inspection.skill, cases: triggerCases(inspection.skill) } }
        await samplings.start(narrowed, { agents, setup }, { ...DEFAULT_SAMPLING, samples: sampling.samples }, label)
      }),
    cancelTrial: () => trials.cancel(),
    async proposeDescription(choice) {
      const { skill } = await trusted()
      const prompt = proposingPrompt(
        readText(join(skill.folder, SKILL_FILE)),
        releaseOf((await engine.gather()).facts).cases,
      )
      const answer = await engine.questions.ask('description', (signal) =>
        askModel(choice, prompt, engine.context, signal),
      )
      return answer && descriptionIn(answer.reply)
    },
    applyDescription: (seen, description) =>
      engine.change(async () => {
        const { skill } = await engine.bench.skill.refresh()
        if (skill.description !== seen) throw refusal('new-description.edited')
        const path = join(skill.folder, SKILL_FILE)
        rewriteText(path, withDescription(readText(path), description))
        await engine.bench.skill.refresh()
      }),
  }
}
