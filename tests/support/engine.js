import { stripVTControlCharacters } from 'node:util'
import { onTestFinished, vi } from 'vitest'
import { eventsOf, phaseOf } from '../../src/domain/model/evidence'
import { judge, judgeAttempt } from '../../src/domain/judge/judgement'
import { choiceOf, DEFAULT_SAMPLING, DEFAULT_SETUP } from '../../src/domain/model/plan'
import { apiOf } from '../../src/engine/api'
import { Engine } from '../../src/engine/workbench/engine'
import { KITS } from './agents/index.js'
import { createSandbox } from './sandbox.js'
import { skillText } from './skills.js'
import { worded } from './words.js'

export const until = (check) => vi.waitUntil(check, { timeout: 40_000, interval: 25 })

/**
 * A real engine in a sandbox, with a trusted skill named `tides` open. `cases` are written as its cases.yaml.
 * `atEnd` is given the function that closes it, for an engine that several tests share.
 */
export async function openEngine({
  cases = [],
  files = {},
  env = {},
  before,
  atEnd = onTestFinished,
  ...options
} = {}) {
  const sandbox = await createSandbox(options)
  vi.stubEnv('TMPDIR', sandbox.tmp)
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': skillText(), 'cases.yaml': JSON.stringify(cases), ...files })
  before?.(sandbox)
  const variables = Object.entries({ ...sandbox.env, ...env }).filter(
    ([name, value]) => value && !/^SKILLWALK/.test(name),
  )
  const engine = new Engine({ dataFolder: sandbox.data, env: Promise.resolve(Object.fromEntries(variables)) })
  atEnd(async () => {
    await engine.close()
    vi.unstubAllEnvs()
    sandbox.remove()
  })
  const api = apiOf(engine)
  await api.openFolder(folder)
  await api.setTrust(true)

  const run = () => engine.state.walk.run
  const attempt = () =>
    run()
      .cases.find((entry) => entry.case.id === run().currentCaseId)
      .attempts.at(-1)
  const phase = (wanted) => until(() => phaseOf(attempt().evidence) === wanted)
  const screen = (id) =>
    stripVTControlCharacters(
      api
        .readTerminal(id)
        .map(({ data }) => data)
        .join(''),
    ).replace(/\s/g, '')
  const shows = (text, id = attempt().id) => until(() => screen(id).includes(text.replace(/\s/g, '')))
  return {
    ...{ sandbox, folder, engine, api, run, attempt, phase },
    walk: (agent, { setup, runsAhead = false, ...choice } = {}) =>
      api.startWalkthrough({ ...choiceOf(agent), ...choice }, { ...DEFAULT_SETUP, ...setup }, runsAhead),
    /** Samples to the end, once a case unless told otherwise. Resolves to the sampling, in words. */
    async sample(agents, { setup, ...choice } = {}) {
      const choices = [agents].flat().map((agent) => (typeof agent === 'string' ? choiceOf(agent) : agent))
      await api.startSampling(choices, { ...DEFAULT_SETUP, ...setup }, { ...DEFAULT_SAMPLING, samples: 1, ...choice })
      await engine.samplings.settled
      return worded(engine.state.sampling)
    },
    /** What an attempt's agent wrote, as it was kept. */
    rawOutput: (id) =>
      engine.db
        .prepare("SELECT data FROM attempt_output WHERE attempt_id = ? AND channel = 'raw' ORDER BY id")
        .pluck()
        .all(id)
        .join(''),
    type: (keys) => api.writeTerminal(attempt().id, keys),
    /** Tests may read the screen to know when to type. The product never does. */
    shows,
    /** Gives the agent leave each time that it asks, until `isDone`. */
    async allowUntil(isDone) {
      const isPast = (count) => isDone() || eventsOf(attempt().evidence, 'permission-asked').length > count
      for (let answered = 0; ; answered++) {
        await until(() => isPast(answered))
        if (isDone()) return
        await shows(KITS[attempt().agent].permission)
        const allow = () => api.writeTerminal(attempt().id, '\r')
        allow()
        // An agent may report a question before it takes keys for it, while the last one, in the same words, still shows.
        const again = setInterval(allow, 3000)
        await until(() => isPast(answered + 1)).finally(() => clearInterval(again))
      }
    },
    /** Waits for all of the case’s turns. */
    ended: () => until(() => judgeAttempt(attempt()).ended),
    /** Waits for the turn to end, and judges the attempt. */
    async judged() {
      await phase('idle')
      return worded(judge(attempt().case, attempt().evidence))
    },
  }
}
