// signed-off-1 was written by the first release: a sign-off that waives one blocker of each kind, which made the skill ready.
import { cpSync, mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { skillwalk } from '../support/cli.js'
import { openEngine } from '../support/engine.js'

const FOLDER = join(import.meta.dirname, 'signed-off-1')
const { files, signOff } = JSON.parse(readFileSync(join(FOLDER, 'skill.json'), 'utf8'))
const scripts = [{ prompt: /./, steps: [{ say: 'No idea.' }] }]

function upgraded() {
  function before({ data }) {
    mkdirSync(data)
    cpSync(join(FOLDER, 'skillwalk.db'), join(data, 'skillwalk.db'))
  }
  return openEngine({ files, scripts, before })
}

const gateIn = async ({ sandbox, folder }) => (await skillwalk(sandbox, ['gate', folder, '--json'])).json

test('its database is backed up, and every waiver still holds, in a folder that has moved', async () => {
  const app = await upgraded()
  const gate = await gateIn(app)
  expect(gate).toMatchObject({ ready: true, blockers: [], signOff })
  // The last was of a rate on an agent that had never been run, which no longer blocks twice.
  expect(new Set(gate.waived.map(({ reason }) => reason))).toEqual(
    new Set(signOff.waivers.slice(0, -1).map(({ reason }) => reason)),
  )
  expect(readdirSync(join(app.sandbox.data, 'backups'))).toEqual([expect.stringMatching(/^skillwalk-format-1-/)])
})

test('so do those in its records', async () => {
  const app = await openEngine({ files })
  await skillwalk(app.sandbox, ['import', join(FOLDER, 'walkthrough.json'), join(FOLDER, 'sampling.json')])
  await skillwalk(app.sandbox, ['check', app.folder, '--scripts'])
  expect(await gateIn(app)).toMatchObject({ ready: true, blockers: [], signOff })
})

test('none covers what came later, and the tester’s reviews are still their own', async () => {
  const app = await upgraded()
  const { api } = app
  const manual = async (id) => (await api.readRelease()).cases.find((each) => each.case.id === id).cells.at(-1)
  await api.setTester('Ann Lee', false)
  await api.reviewSample((await manual('causeway')).attemptIds[0], { verdict: 'pass' })
  expect((await manual('causeway')).state).toBe('pass')

  await api.reviewSample((await manual('kayak')).attemptIds[0], { verdict: 'fail' })
  await skillwalk(app.sandbox, ['run', app.folder, '--agent', 'claude', '--samples', '1', '--case', 'causeway'])
  expect((await gateIn(app)).blockers.map(({ message }) => message)).toEqual([
    expect.stringMatching(/causeway.*0 of 2 samples/),
    expect.stringMatching(/^Ann Lee marked “When can I launch/),
    expect.stringMatching(/^The trigger rate on Claude Code/),
  ])
})
