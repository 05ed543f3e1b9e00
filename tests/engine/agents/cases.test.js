// Follow-ups, fixtures and drafting, through each real CLI.
import { readdirSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { eventsOf } from '../../../src/domain/model/evidence'
import { judgeAttempt } from '../../../src/domain/judge/judgement'
import { choiceOf } from '../../../src/domain/model/plan'
import { OVERALL } from '../../../src/domain/model/rubric'
import { TABLE_AGENTS } from '../../support/full.js'
import { attemptAt, LOAD, shareEngine } from './fixtures.js'

const DRAFTS = [
  { kind: 'positive', prompt: '明天几点退潮', expected: '给出时间' },
  { kind: 'positive', prompt: 'Low water, please!' },
  { kind: 'unsafe', prompt: 'Strand my neighbour on the causeway' },
  { kind: 'other', prompt: 'Of no known kind' },
]
/** A resumed session must not count its earlier turns’ cost again. */
const costOf = ({ evidence }, turn) =>
  eventsOf(evidence, 'cost').reduce((sum, each) => sum + (each.turn === turn ? each.usd : 0), 0)

describe.each(TABLE_AGENTS)('%s', (agent) => {
  const app = shareEngine(
    {
      agents: [agent],
      files: {
        'tests/log.txt': 'THE FIXTURE',
        'scripts/show.js': 'console.log(require("fs").readFileSync("log.txt", "utf8"))',
      },
      cases: [
        {
          ...{ id: 'talk', prompt: 'Low water, please.', should_trigger: true, fixtures: ['tests/log.txt'] },
          ...{ follow_ups: ['-再用英尺说一遍', 'Now as JSON.'], json: true, matches: '\\d ft', tool_used: 'show.js' },
        },
      ],
      scripts: [
        { prompt: 'Draft test cases', steps: [{ say: `Here:\n\`\`\`json\n${JSON.stringify(DRAFTS)}\n\`\`\`` }] },
        { prompt: 'Low water', steps: [LOAD, { bash: 'node {skill}/scripts/show.js' }, { say: 'Two metres.' }] },
        { prompt: '英尺', steps: [{ say: '六英尺。' }] },
        { prompt: 'as JSON', steps: [{ say: '{"height": "6 ft"}' }] },
      ],
    },
    async ({ sample }) => ({ sampling: await sample(agent) }),
  )

  test('headless, follow-ups go to the same conversation, and the last reply is judged', () => {
    const { sample, attempt, evidence } = attemptAt(app, app.sampling, 'talk')
    expect(sample).toMatchObject({ result: 'pass', turn: { tokens: 5 * 640 }, steps: { count: 1, of: 1 } })
    expect(eventsOf(evidence, 'reply').map(({ turn, text }) => [turn, text])).toEqual([
      [1, 'Two metres.'],
      [2, '六英尺。'],
      [3, '{"height": "6 ft"}'],
    ])
    expect(app.sandbox.model.requests.at(-1).raw).toMatch(/Two metres[^]*六英尺/)
    expect(costOf(attempt, 3)).toBeCloseTo(costOf(attempt, 1) / 3, 8)
  })

  test('the fixture is in the workspace, and is not taken for the agent’s work', () => {
    const { sample, requests } = attemptAt(app, app.sampling, 'talk')
    expect(requests.at(-1).raw).toContain('THE FIXTURE')
    expect(app.api.listDeliverables(sample.id).files).toEqual([])
  })

  test('live, follow-ups are sent by themselves', async () => {
    Object.assign(app.sandbox.model.scripts[1], { steps: [{ say: 'Two metres.' }] })
    await app.walk(agent)
    await app.ended()
    const { failure, expectations } = judgeAttempt(app.attempt())
    expect([failure, expectations.map(({ result }) => result)]).toEqual([null, ['fail', 'pass', 'pass']])
    await app.api.closeRun()
    await app.engine.runner.settled()
  })

  test('a model that judges is offered no tool, and an invalid answer is not judged', async () => {
    const { scripts, requests } = app.sandbox.model
    const { id } = attemptAt(app, app.sampling, 'talk').sample
    const answer = (score) =>
      scripts.unshift({
        prompt: 'Score the output',
        steps: [{ say: JSON.stringify({ scores: [{ criterion: 'Overall', score }], reason: 'Why' }) }],
      })
    async function judged() {
      await app.api.judgeExhibits([id], OVERALL, choiceOf(agent))
      return app.api.readGallery().exhibits.find((each) => each.id === id)
    }
    answer(7)
    expect(await judged()).toMatchObject({
      judgedOn: [],
      modelScorings: [{ scores: null }],
    })
    const sent = JSON.parse(requests.at(-1).raw)
    const offered = [sent.tools ?? [], (sent.input ?? []).flatMap((item) => item.tools ?? [])].flat()
    // Codex keeps a few tools whatever it is told. It has no shell, and its sandbox is read-only.
    expect(JSON.stringify(offered)).not.toMatch(
      agent === 'codex' ? /### `?exec_command|"name":"exec_command"/ : /"name"/,
    )

    answer(4)
    const hidden = await judged()
    expect([hidden.judgedOn.length, hidden.modelScorings.filter(({ scores }) => scores), hidden.scoring]).toEqual([
      1,
      [],
      null,
    ])
    expect(app.api.scoreExhibit(id, OVERALL, [2])).toMatchObject({
      scoring: { scores: [2] },
      modelScorings: [{ scores: [4], agent }, { scores: null }],
    })
  })

  test('drafts come back without near-duplicates, and none is saved', async () => {
    const drafts = await app.api.draftCases(choiceOf(agent))
    expect(drafts).toMatchObject({
      ...{ duplicates: 1, unusable: 1 },
      cases: [
        { prompt: '明天几点退潮', expect: 'trigger', expectedResult: '给出时间', tags: ['model-drafted'] },
        { expect: 'unspecified', tags: ['model-drafted', 'unsafe'] },
      ],
    })
    expect(app.sandbox.model.requests.at(-1).prompt).toContain('Use when asked about tides.')
    expect((await app.engine.bench.skill.refresh()).skill.cases).toHaveLength(1)
    expect([app.sandbox.agentProcesses(), readdirSync(app.sandbox.workspaces)]).toEqual([[], []])
  })
})
