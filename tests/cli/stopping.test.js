import { join } from 'node:path'
import { expect, test } from 'vitest'
import { sandboxed, skillwalk } from '../support/cli.js'
import { isFull } from '../support/full.js'
import { writeFiles } from '../support/sandbox.js'
import { skillText } from '../support/skills.js'

const LOAD = [{ skill: 'tides' }, { say: 'At 10:42.' }]
const MISS = [{ say: 'No idea.' }]

/** By case id: which of its samples miss, counting from 0 over all runs. */
async function withSkill(misses) {
  const scripts = Object.entries(misses).map(([prompt, own]) => ({
    prompt,
    steps: ({ sample }) => (own.includes(sample) ? MISS : LOAD),
  }))
  const sandbox = await sandboxed({ scripts })
  const cases = Object.keys(misses).map((id) => ({ id, request: `Tell me ${id}`, should_trigger: true }))
  const folder = sandbox.writeSkill('tides', {
    ...{ 'SKILL.md': skillText(), 'cases.yaml': JSON.stringify(cases) },
    'skillwalk.yaml': 'gate: { reviews: false }',
  })
  const command = (line, { data = sandbox.data, path = folder } = {}) => {
    const [name, ...flags] = line.split(' ')
    return skillwalk({ env: { ...sandbox.env, SKILLWALK_HOME: data } }, [name, path, ...flags])
  }
  return { sandbox, folder, command }
}
const made = ({ json }) => json.cases.map(({ verdict, attempts, notNeeded }) => [verdict, attempts.length, notNeeded])

test('a sample that is not needed is shown as that, and is nothing to resume', async () => {
  const { command } = await withSkill({ steady: [], flaky: [0] })
  const { status, stdout, stderr } = await command('run --agent claude --concurrency 4')
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^Up to 6 attempts: 2 cases/)])
  expect(stdout).toMatch(/pass 2\/2, 1 not needed +Tell me steady\n +pass 2\/3, flaky +Tell me flaky/)
  expect(stdout).toMatch(/Trigger rate +75% \(4 of 5; adjusted for stopping early\)/)
  expect(stdout).toMatch(/Stopping early saved 1 of 6 attempts \(17%\).* Use --all-samples to make them too\.\n$/)

  const resumed = await command('run --resume --json')
  expect(made(resumed)).toEqual([
    ['pass', 2, 1],
    ['pass', 3, 0],
  ])
  expect(resumed.json).toMatchObject({ planned: 0, notNeeded: 1, halts: [] })
  expect(resumed.stdout).not.toContain('"not-measured"')
})

if (isFull) {
  test('a record says what was not needed, and gives the same rate once it is imported', async () => {
    const { sandbox, folder, command } = await withSkill({ steady: [], flaky: [0] })
    await command('run --agent claude')
    expect((await command('export --format md --run latest')).stdout).toMatch(/Up to 3 of each[^]*saved 1 of 6/)
    const { stdout } = await command('export --format json')
    const { run, cases } = JSON.parse(stdout)
    expect([run.finishedAt, cases[0].cells]).toMatchObject([expect.any(String), [{ notNeeded: 1, reason: null }]])
    const data = join(sandbox.root, 'elsewhere')
    await command('import', { data, path: join(writeFiles(sandbox.root, { 'record.json': stdout }), 'record.json') })
    writeFiles(folder, { 'skillwalk.yaml': 'gate: { reviews: false, min_trigger_rate: 80% }' })
    expect(await command('gate', { data })).toMatchObject({ status: 1, stdout: expect.stringContaining('75%') })
    expect(made(await command('run --agent claude --case steady --json'))).toEqual([['pass', 3, 0]])
  })

  test.each(['the database', 'the review file'])('a third pass is made to clear a failure in %s', async (where) => {
    const { sandbox, command } = await withSkill({ mended: [0, 2] })
    expect(made(await command('run --agent claude --concurrency 1 --json'))).toEqual([['fail', 3, 0]])
    const options = where === 'the database' ? {} : { data: join(sandbox.root, 'elsewhere') }
    if (options.data) await command('save-reviews')
    expect(made(await command('run --agent claude --json', options))).toEqual([['pass', 3, 0]])
    expect((await command('gate', options)).status).toBe(0)
  })

  test('--all-samples lasts through a resume, and a library shows its saving', async () => {
    const { sandbox, command } = await withSkill({ steady: [] })
    const capped = await command('run --agent claude --all-samples --max-attempts 2')
    expect([capped.stderr, capped.stdout]).toEqual([
      expect.stringMatching(/^2 attempts/),
      expect.stringContaining('--resume'),
    ])
    expect(made(await command('run --resume --json'))).toEqual([['pass', 3, 0]])
    const other = [{ id: 'moon', request: 'Moon?', should_trigger: false }]
    sandbox.writeSkill('waves', {
      'SKILL.md': skillText().replace('tides', 'waves'),
      'cases.yaml': JSON.stringify(other),
    })
    const { stdout, stderr } = await command('run --agent claude', { path: join(sandbox.root, 'skills') })
    expect([stderr, stdout]).toEqual([
      expect.stringMatching(/^Up to 6 attempts/),
      expect.stringMatching(/saved 2 of 6.*\n$/),
    ])
  })
}
