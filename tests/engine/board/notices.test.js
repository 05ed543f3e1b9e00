import { expect, test } from 'vitest'
import { DEFAULT_SETUP } from '../../../src/domain/model/plan'
import { boardNotices } from '../../../src/messages/run-notices'
import { words } from '../../../src/messages/say'
import { openLibrary, skillFiles } from '../../support/board.js'

const ASKS = JSON.stringify([{ prompt: 'Plan a trip.', should_trigger: true, answers: { port: 'Dover' } }])
const inKit = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`kit/skills/${path}`, text]))

async function rowsOf(files) {
  const app = await openLibrary(files)
  await app.api.openFolder(app.root)
  return app.settled()
}

test('the board’s notices name the skills, for the agents that each will run on', async () => {
  const rows = await rowsOf({
    ...Object.assign({}, ...['asks', 'bound', 'gated', 'plain'].map((name) => skillFiles(name))),
    ...{ 'asks/cases.yaml': ASKS, 'bound/cases.yaml': ASKS, 'gated/cases.yaml': ASKS },
    'bound/skillwalk.yaml': 'targets: [{agent: codex}]',
    'gated/skillwalk.yaml': 'gate: {agents: [claude]}',
    'kit/.claude-plugin/plugin.json': '{"name": "kit"}',
    'kit/hooks/hooks.json': '{"hooks": {}}',
    ...inKit({ ...skillFiles('free'), 'free/skillwalk.yaml': 'workspace: {plugin: true}' }),
    ...inKit({ ...skillFiles('own'), 'own/skillwalk.yaml': 'workspace: {plugin: true}\ntargets: [{agent: claude}]' }),
  })
  const said = (kind, agent) =>
    boardNotices(rows, kind, { agent, setup: DEFAULT_SETUP }).map(({ message }) => words(message))

  expect(said('sample', 'claude')).toEqual([
    expect.stringMatching(/^For each of free and own: The plugin’s hooks will run/),
    expect.stringMatching(/^For bound: Codex does not let its model ask/),
  ])
  expect(said('sample', 'codex')).toEqual([
    expect.stringMatching(/^For own: The plugin’s hooks will run/),
    expect.stringMatching(/^For each of asks and bound: Codex does not let its model ask/),
    expect.stringMatching(/^For free: Skillwalk cannot load a plugin in Codex/),
  ])
  expect(said('walk', 'manual')).toEqual([
    expect.stringMatching(/^For own: The plugin’s hooks will run/),
    expect.stringMatching(/^For free: Skillwalk makes no workspace/),
  ])
  expect(rows.find(({ path }) => path === 'plain').release).not.toHaveProperty('traits')
})

test('a missing file is worded by the catalogue, without the system’s code', async () => {
  const [{ release }] = await rowsOf({
    ...{ ...skillFiles('a'), ...skillFiles('b') },
    'a/skillwalk.yaml': 'targets: [{agent: claude, rule: gone.md}]',
  })
  expect(words(release.why)).toMatch(/gone\.md cannot be read: the system cannot find .*gone\.md\./)
  expect(JSON.stringify(release.why)).not.toContain('ENOENT')
})
