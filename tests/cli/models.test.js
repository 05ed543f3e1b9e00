import { createHash } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { sandboxed, skillwalk } from '../support/cli.js'
import { isFull } from '../support/full.js'
import { skillText } from '../support/skills.js'

// Claude Code answers for this Opus with a newer one, so the name that it reports is not the column's.
const [HAIKU, SONNET, OPUS] = ['claude-haiku-4-5', 'claude-sonnet-4-5', 'claude-opus-4-1']
const HIGH = { id: 'high', request: 'When is high water?', should_trigger: true }
const MOON = { id: 'moon', request: 'Why is the moon round?', should_trigger: false }
const modelFlags = (...models) => models.map((model) => `--model ${model}`).join(' ')

/** The smallest model never loads a skill, and one named `nosuch` does not exist. */
const SCRIPTS = [
  {
    prompt: /water|moon/,
    steps: ({ model, prompt }) => {
      if (model?.includes('nosuch')) return [{ status: 404 }]
      return prompt.includes('water') && model !== HAIKU ? [{ skill: 'tides' }] : []
    },
  },
]

async function withSkill(cases, files, options) {
  const sandbox = await sandboxed({ scripts: [...SCRIPTS], ...options })
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': skillText(), 'cases.yaml': JSON.stringify(cases), ...files })
  const command = (name, flags = '', at = folder) => skillwalk(sandbox, [name, at, ...flags.split(' ').filter(Boolean)])
  return { sandbox, folder, command }
}
const verdicts = ({ json }) => json.cases.map(({ id, model, verdict }) => `${id} ${model} ${verdict}`)

test('each model is a column, from the run to its records', async () => {
  const { sandbox, command } = await withSkill([HIGH])
  const models = modelFlags(OPUS, HAIKU, `claude=${SONNET}`, OPUS)
  const result = await command('run', `--agent claude ${models} --samples 1 --whole-turns --json`)
  expect([result.status, verdicts(result)]).toEqual([
    1,
    [`high ${OPUS} pass`, `high ${HAIKU} fail`, `high ${SONNET} pass`],
  ])
  const { cheapest, agents } = result.json
  expect(cheapest).toMatchObject({
    status: 'cheapest',
    agent: 'claude',
    model: SONNET,
    cost: agents[2].figures.totalCost,
  })
  expect(cheapest.passing.map(({ model }) => model)).toEqual([SONNET, OPUS])

  const text = (await command('export', '--format json')).stdout
  const record = JSON.parse(text)
  expect(record).toMatchObject({ version: 2, cheapest })
  expect(record.cases[0].cells.map(({ model, verdict }) => `high ${model} ${verdict}`)).toEqual(verdicts(result))
  const junit = (await command('export', '--run latest --format junit')).stdout
  expect(
    [...junit.matchAll(/classname="tides\.(.*?)"[^>]*>(<failure)?/g)].map(([, name, fault]) => [name, !fault]),
  ).toEqual([
    [`claude-${OPUS}`, true],
    [`claude-${HAIKU}`, false],
    [`claude-${SONNET}`, true],
  ])
  if (!isFull) return

  const rows = (await command('export', '--run latest --format csv')).stdout.trim().split('\r\n').slice(1)
  expect(rows).toEqual([OPUS, HAIKU, SONNET].map((model) => expect.stringMatching(`,Claude Code .${model}.$`)))
  for (const format of ['md', 'html'])
    expect((await command('export', `--run latest --format ${format}`)).stdout).toMatch(
      new RegExp(`${SONNET}\\\\?\\) is the cheapest of the 2`),
    )

  const other = await withSkill([HIGH])
  const imported = (whole) => {
    const file = join(sandbox.root, 'record.json')
    writeFileSync(file, whole)
    return other.command('import', '--json', file)
  }
  const unplaced = JSON.parse(text, (key, value) => (key === 'askedModel' ? undefined : value))
  delete unplaced.checksum
  const forged = { ...unplaced, checksum: createHash('sha256').update(JSON.stringify(unplaced)).digest('hex') }
  expect((await imported(JSON.stringify(forged))).json.error.message).toContain('a model that its run does not have')
  expect((await imported(text)).status).toBe(0)
  const again = JSON.parse((await other.command('export', '--format json')).stdout)
  expect([again.cheapest, again.cases[0].cells]).toEqual([cheapest, record.cases[0].cells])
  const { blockers } = (await other.command('gate', '--json')).json
  expect(blockers.filter(({ kind }) => kind === 'failed')).toMatchObject([{ target: agents[1].target }])
})

if (isFull) {
  test('models go to the agent that they name, and too many are refused', async () => {
    const { sandbox, command } = await withSkill([HIGH], {}, { agents: [] })
    const plan = (flags) => command('run', `${flags} --dry-run --json`)
    const planned = await plan(
      `--agent claude,codex,gemini ${modelFlags('codex=a', 'claude=b,c', 'codex=d')} --effort codex=low`,
    )
    expect(planned.json.agents.map(({ agent, model, efforts }) => [agent, model, efforts[0]].join(' '))).toEqual([
      'claude b,c agent default',
      'codex a low',
      'codex d low',
      'gemini  agent default',
    ])
    expect(planned.json.cheapest).toBeNull()
    const unclear = await plan(`--agent claude,codex ${modelFlags('claude=a', 'b')}`)
    expect([unclear.status, unclear.json.error.remedy]).toEqual([2, expect.stringContaining('--model claude=b')])
    const many = await plan(`--agent claude ${modelFlags(...Array.from({ length: 33 }, (_, index) => `m${index}`))}`)
    expect([many.status, many.json.error.message]).toEqual([2, expect.stringMatching(/33 columns.* at most 32/)])
    expect(sandbox.model.requests).toEqual([])
  })

  test('an unknown model stops alone, and a resume and a retry make only its attempts', async () => {
    const { sandbox, command } = await withSkill([HIGH, MOON, { ...MOON, id: 'more', request: 'And the moon?' }])
    const first = await command(
      'run',
      `--agent claude ${modelFlags('nosuch', SONNET, HAIKU)} --samples 1 --concurrency 1`,
    )
    expect(first.stdout).toMatch(/1 +2 +3 +Case\n\? +✓ +✕ +When is high water\?\n\? +✓ +✓ +Why/)
    expect(first.stdout).toMatch(/^Claude Code \(nosuch\): /m)
    expect(first.stdout).toContain(`Claude Code (${SONNET}) is the only configuration known to pass every case`)

    sandbox.model.scripts.unshift({ prompt: 'water', steps: [{ skill: 'tides' }] }, { prompt: 'moon' })
    sandbox.model.requests.length = 0
    expect((await command('run', '--resume --json')).json).toMatchObject({ planned: 1, halts: [] })
    const retried = await command('run', '--retry --json')
    expect(verdicts(retried).filter((each) => !each.endsWith('pass'))).toEqual([`high ${HAIKU} fail`])
    expect(new Set(sandbox.model.requests.flatMap(({ prompt, model }) => (prompt ? model : [])))).toEqual(
      new Set(['nosuch']),
    )
  })

  test('a cap is shared out between the models', async () => {
    const { command } = await withSkill([HIGH, MOON])
    const { json } = await command('run', `--agent claude ${modelFlags(SONNET, OPUS)} --max-attempts 2 --json`)
    const made = json.cases.filter(({ attempts }) => attempts.some(({ id }) => id))
    expect(made.map(({ id, model }) => `${id} ${model}`)).toEqual([`high ${SONNET}`, `high ${OPUS}`])
  })

  test('two listed models of one agent are one run, and `--needed` sends only what each lacks', async () => {
    const targets = [SONNET, OPUS].map((model) => ({ agent: 'claude', model }))
    const { folder, command } = await withSkill([HIGH, MOON], { 'skillwalk.yaml': JSON.stringify({ targets }) })
    const first = await command('run', '--case moon --samples 1 --json')
    expect(first.json).toMatchObject({ runIds: [expect.any(String)], cheapest: { model: SONNET } })
    await command('run', `--agent claude --model ${OPUS} --case high --samples 1`)
    expect(verdicts(await command('run', '--needed --samples 1 --json'))).toEqual([`high ${SONNET} pass`])

    const library = await command('run', '--case moon --samples 1', dirname(folder))
    expect(library.stdout).toContain(`Claude Code (${SONNET}) is the cheapest of the 2`)
  })

  test('a library’s cheapest model must pass the cases of all its skills', async () => {
    const { sandbox, folder, command } = await withSkill([HIGH])
    const files = { 'SKILL.md': skillText().replaceAll('tides', 'winds'), 'cases.yaml': JSON.stringify([MOON]) }
    sandbox.writeSkill('winds', files)
    const run = (flags = '') =>
      command('run', `--agent claude ${modelFlags(HAIKU, SONNET)} --samples 1 --json ${flags}`, dirname(folder))
    expect((await run('--dry-run')).json.cheapest).toBeNull()
    const { json } = await run()
    expect(json.skills.map(({ cheapest }) => cheapest.model)).toEqual([SONNET, HAIKU])
    expect(json.cheapest).toMatchObject({ status: 'only', model: SONNET, cases: 2 })
  })

  test('a routing run has a matrix for each model', async () => {
    const { sandbox, folder, command } = await withSkill([HIGH])
    sandbox.writeSkill('winds', { 'SKILL.md': skillText().replaceAll('tides', 'winds') })
    const flags = `--routing --agent claude ${modelFlags(HAIKU, SONNET)} --samples 1 --json`
    const { status, json } = await command('run', flags, dirname(folder))
    expect([status, verdicts({ json: json.skills[0] })]).toEqual([1, [`high ${HAIKU} fail`, `high ${SONNET} pass`]])
  })

  test('an agent that reports no cost, or guesses a price, leaves the cheapest unknown', async () => {
    const { command } = await withSkill([MOON], {}, { agents: ['claude', 'codex'] })
    const flags = `--agent claude,codex ${modelFlags(`claude=${SONNET}`, 'claude=unpriced', 'codex=one', 'codex=two')} --samples 1 --json`
    const { status, json } = await command('run', flags)
    expect([status, json.agents.map(({ models }) => models)]).toEqual([0, [[SONNET], ['unpriced'], ['one'], ['two']]])
    expect(json.cheapest).toMatchObject({ status: 'unknown', cause: 'no-cost', model: null })
    expect(json.cheapest.passing.flatMap(({ model, cost }) => (cost === null ? [] : model))).toEqual([SONNET])
  })
}
