import type { EngineApi } from '../../domain/contract'
import { DEFAULT_SAMPLING } from '../../domain/model/plan'
import { refusal } from '../../messages/problem'
import { checkContender, contestPlanOf } from '../description/contester'
import { improvementPlanOf, settingOf, type Setting } from '../description/setting'
import { matricesOf, routingDigests } from '../routing/matrices'
import { faultsOfLibrary, routeOf, type Route } from '../routing/planning'
import type { Survey } from '../routing/survey'
import { assertTrusted } from '../store/folders'
import type { Engine } from '../workbench/engine'

type Calls =
  | `${'read' | 'plan' | 'start' | 'cancel'}Routing`
  | `${'plan' | 'cancel'}Improvement`
  | 'planContest'
  | `${'improve' | 'contest'}Description`
type Order = Parameters<EngineApi['planContest']>[0]

/** The calls of a library's Routing tab, and those that try a description beside it. */
export function routingApi(engine: Engine): Pick<EngineApi, Calls> {
  const { db, routings } = engine
  function root(): string {
    const library = engine.opened.libraryState
    if (library) return library.folder
    throw refusal('board.no-library')
  }
  function routeFor(survey: Survey, { agent, setup, ...choice }: Parameters<EngineApi['planRouting']>[0]): Route {
    const legs = survey.members.map((skill) => ({ skill, cases: skill.cases, agents: [agent], setup }))
    return routeOf(survey, legs, { ...DEFAULT_SAMPLING, ...choice })
  }
  async function settingFor(
    { agent, setup, samples, hasLibrary }: Order,
    survey: (root: string) => Promise<Survey>,
  ): Promise<Setting> {
    const library = hasLibrary ? await survey(root()) : null
    return settingOf(engine.bench.skill.inspection, { agent, setup }, library, { samples })
  }
  const assertAllTrusted = (survey: Survey | null): void =>
    survey?.members.forEach(({ folder }) => assertTrusted(db, folder))
  async function trustedSettingFor(order: Order): Promise<Setting> {
    assertTrusted(db, (await engine.bench.skill.refresh()).skill.folder)
    const setting = await settingFor(order, (folder) => routings.survey(folder))
    assertAllTrusted(setting.library)
    return setting
  }

  return {
    async readRouting() {
      const survey = await routings.survey(root())
      return {
        folders: Object.fromEntries(survey.members.map(({ name, folder }) => [name, folder])),
        matrices: matricesOf(db, survey, await routingDigests(db, survey)),
        faults: faultsOfLibrary(survey),
      }
    },
    async planRouting(order) {
      const { skills, cases, attempts, notes } = routeFor(await routings.recentSurvey(root()), order)
      return { skills, cases, attempts, notes }
    },
    startRouting: (order) =>
      engine.change(async () => {
        const survey = await routings.survey(root())
        assertAllTrusted(survey)
        routings.route(routeFor(survey, order))
      }),
    // Not behind other changes: one of them may be waiting for the tester.
    cancelRouting: () => routings.cancelRouting(),

    async planImprovement(order) {
      const setting = await settingFor(order, (folder) => routings.recentSurvey(folder))
      return { ...improvementPlanOf(setting, order.rounds), notes: setting.notes }
    },
    improveDescription: (order) =>
      engine.change(async () => {
        const setting = await trustedSettingFor(order)
        routings.improve(setting, improvementPlanOf(setting, order.rounds))
      }),
    async planContest(order) {
      const setting = await settingFor(order, (folder) => routings.recentSurvey(folder))
      return { ...contestPlanOf(setting), notes: setting.notes }
    },
    contestDescription: (text, order) =>
      engine.change(async () => {
        const setting = await trustedSettingFor(order)
        checkContender(setting, text.trim())
        routings.tryOne(setting, text.trim())
      }),
    cancelImprovement: () => routings.cancelImprovement(),
  }
}
