// A real engine beside a library, with short ways to give its skills results.
import { join } from 'node:path'
import { choiceOf, DEFAULT_SETUP } from '../../src/domain/model/plan'
import { openEngine, until } from './engine.js'
import { writeFiles } from './sandbox.js'
import { tempFolder } from './skills.js'

export const MANUAL = { agent: choiceOf('manual'), setup: DEFAULT_SETUP }

/** A valid skill, by its paths from the library's root. */
export function skillFiles(name, { body = 'Do it.', prompts = [`Help with ${name}?`] } = {}) {
  return {
    [`${name}/SKILL.md`]: `---\nname: ${name}\ndescription: Use when asked about ${name}.\n---\n${body}\n`,
    [`${name}/cases.yaml`]: JSON.stringify(prompts.map((prompt) => ({ prompt, should_trigger: true }))),
  }
}

export async function openLibrary(files, options = { agents: [] }) {
  const root = writeFiles(tempFolder(), files)
  const app = await openEngine(options)
  const { api, engine, attempt } = app
  async function judge(verdict) {
    const { id } = attempt()
    await api.stateOutcome(id, 'loaded', '')
    await api.saveReview(id, { verdict, score: null, note: '', ticks: [] })
  }
  return {
    ...{ ...app, root, judge },
    row: (name) => engine.state.library.rows.find(({ path }) => path === name),
    /** Resolves to the rows, once all are current. */
    settled: () => until(() => !engine.state.library.isChecking && engine.state.library.rows),
    /** A manual walkthrough of a skill with one case. */
    async review(name, verdict, setup = DEFAULT_SETUP) {
      await api.openFolder(join(root, name))
      await api.startWalkthrough(MANUAL.agent, setup, false)
      await judge(verdict)
    },
    async signOff(name) {
      await api.openFolder(join(root, name))
      const { revision, gate } = await api.readRelease()
      const waivers = gate.blockers.map(({ id }) => [id, 'Known'])
      await api.signOff(revision.id, { tester: 'Ann', note: '' }, waivers)
    },
  }
}
