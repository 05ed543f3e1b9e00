import Papa from 'papaparse'
import { expect, test } from 'vitest'
import { choiceOf, DEFAULT_SETUP } from '../../../src/domain/model/plan'
import { compareWithBaseline } from '../../../src/domain/results/baseline'
import { contestOf } from '../../../src/domain/results/blind'
import { byOrigin, seriesOf } from '../../../src/domain/results/gallery'
import { WrittenRubric } from '../../../src/engine/cases/written-rubric'
import { baselineAdvice } from '../../../src/messages/sampling'
import { exhibitName, originLabel } from '../../../src/messages/gallery'
import { openEngine } from '../../support/engine.js'
import { LOAD, skillNamed } from '../agents/fixtures.js'

const RUBRIC = WrittenRubric.parse({ Clear: null, Whole: null, Short: null })
const LOW = { id: 'low', prompt: 'When is low water?', should_trigger: true }
const FERRY = { id: 'ferry', prompt: 'Can the ferry dock?', should_trigger: true }
const SAID = { say: 'At ten.' }
const answers = (prompt) => ({ prompt, steps: ({ listed }) => (listed.includes('tides') ? [LOAD, SAID] : [SAID]) })
const JUDGED = { scores: RUBRIC.map(({ name }) => ({ criterion: name, score: 2 })), reason: 'It is <b>curt</b>.' }
const SCRIPTS = [{ prompt: 'Score the output', steps: [{ say: JSON.stringify(JUDGED) }] }, answers(/water|ferry/)]

async function open(options) {
  const app = await openEngine({ cases: [LOW], scripts: SCRIPTS, ...options })
  const { api, engine } = app
  return {
    ...app,
    async sampleCase(id, choice, { setup, ...agent } = {}) {
      await api.sampleCase(id, { ...choiceOf('claude'), ...agent }, { ...DEFAULT_SETUP, ...setup }, choice)
      await engine.samplings.settled
      return engine.state.sampling
    },
    record: (format, { id }, caseId) => api.exportRecord({ runIds: [id], caseId }, format, true),
  }
}

test('4·4·3 with the skill and 3·3·4 without is a tie of 3.7 against 3.3, in the CSV too', async () => {
  const { api, engine, sample, record } = await open()
  const sampling = await sample('claude', { baseline: true })
  for (const { id, purpose } of sampling.samples)
    api.scoreExhibit(id, RUBRIC, purpose === 'test' ? [4, 4, 3] : [3, 3, 4])

  expect(compareWithBaseline(engine.samplings.state, { agent: 'claude', model: null }).result).toBe('equal')
  expect(await record('md', sampling)).toMatch(/With the skill: .*3\.7.* Without the skill: .*3\.3/)
  const rows = Papa.parse(await record('csv', sampling), { header: true, skipEmptyLines: true }).data
  expect(Object.fromEntries(rows.map(({ purpose, score }) => [purpose, Number(score)]))).toEqual({
    test: expect.closeTo(11 / 3, 3),
    baseline: expect.closeTo(10 / 3, 3),
  })
})

test('a baseline names the case that a neighbour took, and does not advise retiring the skill', async () => {
  const { sandbox, sample, record } = await open({
    cases: [LOW, FERRY].map((each) => ({ ...each, contains: 'ten' })),
    files: { 'skillwalk.yaml': 'kind: capability\n' },
    scripts: [{ prompt: 'ferry', steps: [{ skill: 'ferries' }, { say: 'Ask the pilot.' }] }, ...SCRIPTS],
  })
  const neighbours = [sandbox.writeSkill('ferries', { 'SKILL.md': skillNamed('ferries') })]
  const sampling = await sample('claude', { baseline: true, setup: { neighbours } })

  const both = compareWithBaseline(sampling, sampling.plan.agents[0])
  expect(both).toMatchObject({ result: 'equal', suggestsRetiring: false, leftOut: [FERRY.prompt] })
  expect(baselineAdvice(both)).toContain(FERRY.prompt)
  expect(await record('md', sampling)).not.toContain('retiring')
  // It is the case left out that holds the advice back.
  const rest = { ...sampling, cases: sampling.cases.filter(({ id }) => id === LOW.id) }
  expect(baselineAdvice(compareWithBaseline(rest, rest.plan.agents[0]))).toContain('consider retiring')
})

test('another effort and a routing rule make a second group and series, which can be compared blind', async () => {
  const { api, sampleCase } = await open()
  await sampleCase(LOW.id, { samples: 3, baseline: false })
  await sampleCase(LOW.id, { samples: 2, baseline: false }, { effort: 'low', setup: { rule: 'Use tides.' } })
  for (const { id, target } of api.readGallery().exhibits)
    api.scoreExhibit(id, RUBRIC, Array(3).fill(target.effort ? 2 : 5))

  const { exhibits } = api.readGallery()
  const groups = byOrigin(exhibits)
  expect([...groups.values()].map((own) => `${originLabel(own[0])}: ${own.length}`)).toEqual([
    expect.stringMatching(/Claude Code \(effort low, rule \w+\): 2$/),
    expect.stringMatching(/Claude Code: 3$/),
  ])
  expect(seriesOf(exhibits).map(({ points }) => points.map(({ mean }) => mean))).toEqual([[5], [2]])
  expect(contestOf(exhibits, [], ...groups.keys()).open).toHaveLength(2)
})

test('a walkthrough’s attempts and a sampling’s samples have the names that their records give them', async () => {
  const { api, walk, attempt, run, ended, sampleCase, record } = await open()
  await walk('claude')
  await ended()
  const first = attempt().id
  await api.runCase(LOW.id)
  await expect.poll(() => attempt().id).not.toBe(first)
  await ended()
  const sampling = await sampleCase(LOW.id, { samples: 1, baseline: false })

  expect(api.readGallery().exhibits.map((each) => exhibitName(each, [run().id, sampling.id]))).toEqual([
    'Attempt 1, run 1',
    'Attempt 2, run 1',
    'Sample 1, run 2',
  ])
  expect((await record('md', run())).match(/^#### .*/gm)).toEqual(['#### Attempt 1', '#### Attempt 2'])
})

test('records for people have the blind results, and a model’s scores once the tester has scored', async () => {
  const { api, sampleCase, record } = await open({ cases: [LOW, FERRY] })
  const older = await sampleCase(LOW.id, { samples: 1, baseline: false })
  const newer = await sampleCase(LOW.id, { samples: 1, baseline: false }, { effort: 'low' })
  const other = await sampleCase(FERRY.id, { samples: 1, baseline: false })
  const [left, right] = [older, newer].map(({ samples }) => samples[0].id)
  api.prefer({ left, right, winner: right })
  await api.judgeExhibits([right], RUBRIC, choiceOf('claude'))
  const texts = (run) => Promise.all(['html', 'md'].map((format) => record(format, run)))

  for (const text of await texts(newer)) {
    expect(text).toMatch(/low water\?” .*\(effort low\) against .*Claude Code: 1 win, 0 ties, 0 losses/)
    expect(text).not.toMatch(/model’s scores|Clear 2|curt/)
  }
  for (const text of await texts(other)) expect(text).not.toContain('Blind comparisons')
  api.scoreExhibit(right, RUBRIC, [5, 5, null])
  for (const text of await texts(newer)) expect(text).not.toContain('curt')
  api.scoreExhibit(right, RUBRIC, [5, 5, 5])
  for (const text of await texts(newer)) {
    expect(text).toMatch(/A model’s scores \(claude.*Clear 2, Whole 2, Short 2.*curt/)
    expect(text).not.toContain('<b>curt')
  }
  await api.setTester('Somebody else', true)
  for (const text of await texts(newer)) expect(text).not.toContain('curt')
})
