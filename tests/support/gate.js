// A real engine, with short ways to make results and to ask the command line about them.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { choiceOf, DEFAULT_SETUP } from '../../src/domain/model/plan'
import { blockerText } from '../../src/messages/blocker'
import { words } from '../../src/messages/say'
import { skillwalk } from './cli.js'
import { openEngine } from './engine.js'

export const LOW = { id: 'low', prompt: 'Low water?', should_trigger: true }
export const [LOADS, MISSES, REFUSES] = [
  [{ skill: 'tides' }, { say: '16:05' }],
  [{ say: 'No idea.' }],
  [{ status: 400 }],
]
export const ALONE = { 'skillwalk.yaml': 'gate: {reviews: false}' }
export const like = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern))

export async function openGate({ cases = [LOW], ...options } = {}) {
  const app = await openEngine({ cases, ...options })
  const { api, sandbox, folder, attempt } = app
  const on = (machine, ...args) =>
    skillwalk({ env: { ...sandbox.env, ...(machine && { SKILLWALK_HOME: join(sandbox.root, machine) }) } }, args)
  const save = (id, verdict, score = null) => api.saveReview(id, { verdict, score, note: '', ticks: [] })
  async function gate(machine) {
    const { status, json } = await on(machine, 'gate', folder, '--json')
    return { status, said: json.blockers.map(({ message }) => message), json }
  }
  return {
    ...{ ...app, on, save },
    /** From now on the model does this, for every prompt. */
    plays: (steps) => sandbox.model.scripts.unshift({ prompt: /./, steps }),
    /** The command line's answer, after checking that the app gives the same. */
    async gate(machine) {
      const answer = await gate(machine)
      await app.engine.bench.skill.refresh()
      if (!machine)
        expect((await api.readRelease()).gate.blockers.map((each) => words(blockerText(each).message))).toEqual(
          answer.said,
        )
      return answer
    },
    /** A live walkthrough of the one case. With no verdict, it is skipped. Resolves to the ids of the run and the attempt. */
    async live(agent, verdict) {
      await app.walk(agent)
      await app.ended()
      const ids = [app.run().id, attempt().id]
      await (verdict ? save(attempt().id, verdict) : api.skipCase(attempt().case.id))
      return ids
    },
    /** A manual walkthrough, with an outcome, a verdict and perhaps a score for each case. */
    async byHand(steps, only) {
      await api.startWalkthrough(choiceOf('manual'), DEFAULT_SETUP, false, only)
      const ids = [app.run().id]
      for (const [outcome, verdict, score] of steps) {
        ids.push(attempt().id)
        await api.stateOutcome(attempt().id, outcome, '')
        await save(ids.at(-1), verdict, score)
      }
      return ids
    },
    async signOff() {
      const {
        revision,
        gate: { blockers },
      } = await api.readRelease()
      await api.signOff(
        revision.id,
        { tester: 'Ann', note: '' },
        blockers.map(({ id }) => [id, 'Known']),
      )
    },
    /** Exports the release record, and imports it on a machine that has nothing. */
    async carry(machine) {
      const path = join(sandbox.root, `${machine}.json`)
      await on(null, 'export', folder, '--format', 'json', '--out', path)
      expect((await on(machine, 'import', path)).status).toBe(0)
      return JSON.parse(readFileSync(path, 'utf8'))
    },
    exported: async (format, machine) => (await on(machine, 'export', folder, '--format', format)).stdout,
  }
}
