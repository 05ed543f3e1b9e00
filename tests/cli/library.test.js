import { execFileSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { isExport } from '../../src/engine/skills/exports'
import { sandboxed, skillwalk } from '../support/cli.js'
import { until } from '../support/engine.js'
import { isFull } from '../support/full.js'
import { AGENT_IDS, writeFiles } from '../support/sandbox.js'

const skill = (name, ids, folder = name) => ({
  [`${folder}/SKILL.md`]: `---\nname: ${name}\ndescription: About ${name}. Use when asked about ${name}.\n---\nLook ${name} up.\n`,
  ...(ids.length > 0 && {
    [`${folder}/cases.yaml`]: JSON.stringify(
      ids.map((id) => ({ id, request: `${name} ${id}?`, should_trigger: true })),
    ),
  }),
})
const loads = (name) => ({ prompt: `${name} `, steps: [{ skill: name }, { say: 'Done.' }] })
const byName = ({ json }, pick) => Object.fromEntries(json.skills.map((each) => [each.name, pick(each)]))

async function withLibrary(files, options) {
  const sandbox = await sandboxed(options)
  const root = writeFiles(join(sandbox.root, '技能 库'), {
    'skillwalk.yaml': 'targets: [claude]\ngate: { reviews: false }',
    ...files,
  })
  const on = (command, flags = '', machine = sandbox) =>
    skillwalk(machine, [command, root, ...flags.split(' ').filter(Boolean)])
  const prompts = () => new Set(sandbox.model.requests.flatMap(({ prompt }) => prompt?.match(/\w+ \w+\?/) ?? []))
  return { sandbox, root, on, prompts }
}

test('a library is run, resumed, gated and carried to another machine, whatever its other skills lack', async () => {
  const { sandbox, root, on } = await withLibrary(
    {
      ...skill('moon', ['a']),
      ...skill('tides', ['a'], '海/tides'),
      ...skill('empty', []),
      'broken/SKILL.md': '---\nname: [\n---',
    },
    { scripts: [loads('tides'), { prompt: 'moon ', steps: [{ say: '<b>No</b> idea.' }] }], agents: ['claude'] },
  )
  const capped = await on('run', '--samples 1 --max-attempts 1 --json')
  expect(byName(capped, ({ exitCode, error, planned }) => [exitCode, planned, error?.code])).toEqual({
    broken: [2, undefined, expect.any(String)],
    empty: [3, undefined, 'planning.no-cases'],
    moon: [1, 1, undefined],
    tides: [3, 0, undefined],
  })
  expect(capped.status).toBe(2)
  const resumed = await on('run', '--resume')
  expect(resumed.stdout).toMatch(
    /moon +Fail +0 passed, 1 failed\ntides +Pass [^]*moon a\?[^]*2 skills: 1 passed, 1 failed/,
  )
  expect([resumed.status, readdirSync(sandbox.workspaces)]).toEqual([1, []])

  const record = join(sandbox.root, 'record.json')
  await skillwalk(sandbox, ['export', root, '--format', 'json', '--out', record])
  const elsewhere = { env: { ...sandbox.env, SKILLWALK_HOME: join(sandbox.root, 'elsewhere') } }
  const imported = await skillwalk(elsewhere, ['import', record, '--json'])
  expect(byName(imported, ({ path, imported: count }) => [path, count])).toEqual({
    moon: ['moon', 1],
    tides: ['海/tides', 1],
  })
  const gated = await on('gate', '--json', elsewhere)
  expect(byName(gated, ({ ready, blockers }) => ready || blockers.map(({ code }) => code))).toMatchObject({
    empty: ['no-cases'],
    moon: ['case-failed'],
    tides: true,
  })
  expect([gated.status, gated.json.skills[0].error.message]).toEqual([1, capped.json.skills[0].error.message])

  // A failure is a result, so only the new case is needed.
  writeFiles(root, skill('tides', ['a', 'b'], '海/tides'))
  const needed = await on('run', '--needed --dry-run --json')
  expect(byName(needed, ({ cases }) => cases?.map(({ id }) => id))).toMatchObject({ moon: [], tides: ['b'] })
  expect(needed.stderr).toMatch(/moon\n {2}The release check has 1 blocker that this run cannot clear/)
  if (!isFull) return

  const alone = await skillwalk(sandbox, ['run', join(root, '海/tides'), '--needed', '--dry-run', '--json'])
  expect(alone.json).toMatchObject({ planned: 3, cases: [{ id: 'b' }] })
  const texts = {}
  for (const format of ['html', 'md', 'csv', 'junit', 'checklist', 'json']) {
    const out = join(sandbox.root, `all.${format}`)
    expect((await skillwalk(sandbox, ['export', root, '--format', format, '--out', out])).status).toBe(2)
    texts[format] = readFileSync(out, 'utf8')
    for (const name of ['broken', 'empty', 'moon', 'tides']) expect(texts[format], format).toContain(name)
    expect(isExport(out), format).toBe(true)
  }
  expect([texts.html.split('<html').length, texts.html.includes('<b>No'), texts.csv.split('case_id').length]).toEqual([
    2,
    false,
    2,
  ])
  const count =
    'import sys, xml.etree.ElementTree as E; r = E.parse(sys.argv[1]).getroot(); print(r.get("tests"), len(r.findall(".//testcase")))'
  expect(
    execFileSync('python3', ['-c', count, join(sandbox.root, 'all.junit')])
      .toString()
      .trim(),
  ).toMatch(/^(\d+) \1$/)

  const put = async (text, ...flags) => {
    writeFileSync(record, text)
    const fresh = { env: { ...sandbox.env, SKILLWALK_HOME: join(sandbox.root, `home-${text.length}`) } }
    const { json } = await skillwalk(fresh, ['import', record, '--json', ...flags])
    return json.error?.code ?? json.imported
  }
  expect(await put(JSON.stringify(JSON.parse(texts.json), null, 2), '--into', root)).toBe(2)
  expect(await put(texts.json.slice(0, -500))).toBe('import.damaged')
  expect(await put(texts.json.replace('idea.', 'idea!'))).toBe('import.altered')
  expect(await put(texts.json, '--into', join(root, 'moon'))).toBe('library.import.into-one')
})

test('shards deal out the cases of the whole library', async () => {
  const { on } = await withLibrary({ ...skill('a', ['1']), ...skill('b', ['1']), ...skill('c', ['1', '2']) })
  const shards = await Promise.all([1, 2].map((index) => on('run', `--shard ${index}/2 --dry-run --json`)))
  expect(shards.map((shard) => byName(shard, ({ cases }) => cases.map(({ id }) => id).join()))).toEqual([
    { a: '1', b: '', c: '1' },
    { a: '', b: '1', c: '2' },
  ])
})

test('the cases of a linked skill are written inside --out', async () => {
  const { sandbox, root } = await withLibrary(skill('tides', ['a']), { agents: [] })
  writeFiles(sandbox.root, skill('moon', ['a']))
  symlinkSync(join(sandbox.root, 'moon'), join(root, 'moon'), 'junction')
  const out = join(sandbox.root, 'out')
  const { status } = await skillwalk(sandbox, ['cases', root, '--format', 'csv', '--out', out])
  expect([status, readdirSync(out)]).toEqual([0, ['moon', 'tides']])
})

const NAMES = ['ash', 'beech', 'cedar', 'elm', 'fir']
const WOOD = Object.assign({}, ...NAMES.map((name) => skill(name, ['a'])))

if (isFull) {
  test.each(AGENT_IDS)(
    '%s is asked about the skills at once, and no case passes on one that it does not list',
    async (agent) => {
      // Claude Code has a skill of this name, Reasonix reads `invocation`, and the others need a description.
      // Copilot CLI would take one from the body, but refuses one that is too long.
      const field = agent === 'copilot' ? `description: ${'Long. '.repeat(200)}` : 'invocation: manual'
      const unlisted = `---\nname: claude-api\n${field}\n---\nDo it.\n`
      const { sandbox, on } = await withLibrary(
        {
          ...{
            ...skill('ash', ['a']),
            ...skill('elm', ['a']),
            ...skill('fir', ['a']),
            'claude-api/SKILL.md': unlisted,
          },
          'claude-api/cases.yaml': JSON.stringify([{ request: 'Nothing?', should_trigger: false }]),
        },
        { scripts: NAMES.map(loads), agents: [agent] },
      )
      const [link, starts] = [join(sandbox.bin, agent), join(sandbox.root, 'starts')]
      const real = realpathSync(link)
      rmSync(link)
      writeFileSync(link, `#!/bin/sh\necho >> '${starts}'\nexec '${real}' "$@"\n`, { mode: 0o755 })
      const result = await on('run', `--agent ${agent} --samples 1 --concurrency 1 --json`)
      const verdicts = byName(result, ({ cases }) => cases[0].verdict)
      expect(verdicts).toEqual({ ash: 'pass', elm: 'pass', fir: 'pass', 'claude-api': 'not-measured' })
      // Its version, the list of all, three attempts, and the list of the one that it left out.
      expect(readFileSync(starts)).toHaveLength(6)
    },
  )

  test('a refused login stops the library once, Ctrl+C stops it too, and each is resumed', async () => {
    let mood = 'refusing'
    const stepsOf = (name) =>
      ({ refusing: [{ status: 401, isFinal: true }], hanging: [{ hang: true }] })[mood] ?? loads(name).steps
    const { sandbox, on, prompts } = await withLibrary(WOOD, {
      scripts: NAMES.map((name) => ({ prompt: `${name} `, steps: () => stepsOf(name) })),
      agents: ['claude'],
    })
    const refused = await on('run', '--samples 1 --concurrency 1')
    expect([refused.status, prompts().size]).toEqual([3, 1])
    expect(refused.stdout).toMatch(/\nash, beech, cedar, elm, fir\n[^]*--resume to run the remaining 5 attempts/)

    mood = 'hanging'
    sandbox.model.requests.length = 0
    const running = on('run', '--resume --json')
    await until(() => prompts().size > 0)
    running.child.kill('SIGINT')
    const cancelled = await running
    expect(cancelled.json.skills.map(({ halts }) => halts[0].problem.code)).toEqual(
      NAMES.map(() => 'sampler.cancelled'),
    )
    expect([cancelled.status, sandbox.agentProcesses()]).toEqual([3, []])

    mood = 'working'
    expect((await on('run', '--resume')).status).toBe(0)
    expect((await on('gate')).stdout).toContain('5 skills: 5 ready')
  })

  test('each skill’s latest runs are compared, and those that are ready are signed off and packed', async () => {
    let isLost = false
    const { sandbox, root, on } = await withLibrary(
      { ...skill('ash', ['a']), ...skill('elm', ['a']), ...skill('new', []), 'broken/SKILL.md': '---\nname: [\n---' },
      {
        scripts: [loads('ash'), { prompt: 'elm ', steps: () => (isLost ? [{ say: 'No.' }] : loads('elm').steps) }],
        agents: ['claude'],
      },
    )
    const exits = (result) => [result.status, byName(result, ({ exitCode }) => exitCode)]
    await on('run', '--samples 1')
    isLost = true
    await on('run', '--samples 1')
    expect(exits(await on('compare', '--json'))).toEqual([1, { ash: 0, broken: 3, elm: 1, new: 3 }])
    expect((await on('compare', 'latest --json')).json.error.code).toBe('library.compare.has-id')

    expect((await on('sign-off', '--tester 李 --waive abcdef=x --json')).json.error.code).toBe(
      'library.signing.one-skill',
    )
    const signed = await on('sign-off', '--tester 李 --json')
    expect([signed.status, byName(signed, (each) => each.signed && each.signOff.tester)]).toEqual([
      1,
      { ash: '李', broken: false, elm: false, new: false },
    ])
    const again = await on('sign-off', '--tester Bo --save')
    expect(again.stdout).toMatch(/ash .*signed off\n[^]*No skill was signed off/)
    expect(readFileSync(join(root, 'ash/skillwalk.reviews'), 'utf8')).toContain('李')

    const packed = await skillwalk(sandbox, ['pack', root, '--out', join(sandbox.root, 'zips'), '--json'])
    expect(byName(packed, ({ exitCode, signedOff }) => exitCode === 0 && signedOff)).toMatchObject({
      ash: true,
      broken: false,
      elm: false,
    })
    expect(readdirSync(join(sandbox.root, 'zips'))).toEqual(['ash.zip', 'elm.zip', 'new.zip'])
  })

  test('--changed keeps what an edit touches, in each command', async () => {
    const { sandbox, root, on } = await withLibrary(WOOD)
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd: root })
    git('init', '-q', '-b', 'main')
    git('add', '.')
    git('commit', '-qm', 'First')
    const machine = { env: { ...sandbox.env, PATH: `${sandbox.env.PATH}:/usr/bin` } }
    const names = async (command, flags) => {
      const { status, stdout, stderr } = await on(command, `--changed main ${flags}`, machine)
      const { skills } = JSON.parse(stdout)
      return skills.length > 0 ? skills.map(({ name }) => name) : [status, stderr]
    }
    const commands = {
      check: '--json',
      cases: '--json',
      gate: '--json',
      run: '--dry-run --json',
      export: '--format json',
      compare: '--json',
      'sign-off': '--tester Bo --json',
      pack: `--json --out ${join(sandbox.root, 'zips')}`,
    }
    for (const each of Object.entries(commands))
      expect(await names(...each)).toEqual([0, 'No skill has changed since main.\n'])
    mkdirSync(join(root, 'elm/scripts'))
    writeFileSync(join(root, 'elm/scripts/new.py'), 'print(1)\n')
    for (const each of Object.entries(commands)) expect(await names(...each)).toEqual(['elm'])
    expect(await names('run', '--case ash --dry-run --json')).toEqual([0, '1 of 5 skills changed since main.\n'])
  })
}
