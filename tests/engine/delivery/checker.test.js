// A checker script: how its ending is read, and that the agent never sees it.
import { appendFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { judgeAttempt } from '../../../src/domain/judge/judgement'
import { caseKey } from '../../../src/domain/model/case'
import { createPlace } from '../../../src/engine/attempts/workspace'
import { readCases } from '../../../src/engine/cases'
import { testDeliverables } from '../../../src/engine/delivery'
import { readSkillContent } from '../../../src/engine/skills/content'
import { detailText } from '../../../src/messages/expectation'
import { words } from '../../../src/messages/say'
import { readFiles } from '../../support/cases.js'
import { sandboxed } from '../../support/cli.js'
import { openEngine } from '../../support/engine.js'
import { isFull } from '../../support/full.js'
import { AGENT_IDS, writeFiles } from '../../support/sandbox.js'
import { skillText, tempSkill } from '../../support/skills.js'
import { LOAD, skillNamed } from '../agents/fixtures.js'

const casesWith = (checker_passes, more) => JSON.stringify([{ prompt: 'A', checker_passes, ...more }])

test('a checker passes with 0 and fails with 1 or an assertion. Anything else is not measured', async ({
  onTestFinished,
}) => {
  const rows = {
    'reads.py': [
      'import sys, helper\nassert sys.stdin.read() == "五个问题？" and open("out.txt").read() == helper.WANTED',
      /^pass/,
    ],
    'exits.py': ['import sys\nsys.exit("Only 4 rows")', /^fail.*Only 4 rows/],
    'asserts.py': ['assert 1 == 2, "Wrong total"', /^fail.*AssertionError: Wrong total/],
    'asserts.js': ['require("assert").equal(1, 2)', /^fail/],
    'runs.sh': ['python3 broken.py', /^fail.*ZeroDivisionError/],
    'raises.py': ['{}["a"]', /^not-measured.*error of its own.*KeyError/],
    'syntax.py': ['def (', /^not-measured.*SyntaxError/],
    'rejects.js': ['require("fs/promises").readFile("nothing")', /^not-measured.*ENOENT/],
    'imports.py': ['import no_such_package', /^not-measured.*`no_such_package` is needed/],
    'lacks.sh': ['! no-such-program out.txt', /^not-measured/],
    'other.sh': ['exit 2', /^not-measured.*code 2/],
    'slow.sh': ['sleep 30', /^not-measured.*did not end/],
    'absent.ps1': ['exit 0', /^not-measured.*pwsh was not found/],
    bare: ['#!/no/such/interpreter\n', /^not-measured/],
    'confined.sh': ['test ! -e "$1/SKILL.md" -a -z "$ANTHROPIC_AUTH_TOKEN"', /^pass: The checker passed\.$/],
    'edited.sh': ['exit 0', /^not-measured.*changed or removed/],
  }
  const sandbox = await sandboxed({ agents: [], confines: true })
  vi.stubEnv('TMPDIR', sandbox.tmp)
  onTestFinished(() => vi.unstubAllEnvs())
  const folder = sandbox.writeSkill('tides', {
    ...Object.fromEntries(Object.entries(rows).map(([name, [code]]) => [`tests/${name}`, code])),
    ...{ 'SKILL.md': skillText(), 'tests/helper.py': 'WANTED = "ok"' },
  })
  const checkers = Object.keys(rows).map((name) => ({
    run: `tests/${name} "${folder}"`,
    files: 'tests/helper.py',
    timeout: name === 'slow.sh' ? 0.2 : 60,
  }))
  writeFiles(folder, { 'cases.yaml': casesWith(checkers) })
  const [{ expectations }] = readCases(folder, 'tides').cases
  appendFileSync(join(folder, 'tests/edited.sh'), '\n# Later.')
  const place = await createPlace()
  writeFiles(place.workspace, { 'out.txt': 'ok', 'broken.py': '1 / 0', 'helper.py': 'WANTED = "planted"' })
  const run = async (some) => {
    const trying = {
      ...{ staged: { ...place, folder: join(place.workspace, 'skill'), scripts: [], content: '' }, expectations: some },
      ...{
        env: sandbox.env,
        reply: '五个问题？',
        sourceFolder: folder,
        guarded: [folder],
        signal: new AbortController().signal,
      },
    }
    return Array.fromAsync(testDeliverables(trying), ({ result, detail }) => `${result}: ${words(detail)}`)
  }
  expect(await run(expectations)).toEqual(Object.values(rows).map(([, wanted]) => expect.stringMatching(wanted)))
  expect(readdirSync(sandbox.workspaces)).toHaveLength(1)
  rmSync(join(sandbox.bin, 'bwrap'))
  expect(await run(expectations.slice(0, 1))).toEqual([expect.stringMatching(/^not-measured.*has no sandbox/)])
})

test.each([
  ['tests/none.py', {}, /There is no tests\/none.py/],
  ['scripts/own.py', {}, /not in the tests folder/],
  ['tests/empty.py', {}, /is empty, or is a folder/],
  ['tests/app', {}, /is empty, or is a folder/],
  ['tests/app/check.py', { project: 'tests/app' }, /must not see/],
  [{ run: 'tests/app/check.py', files: 'tests/wanted.csv' }, { fixtures: 'tests/wanted.csv' }, /must not see/],
])('%j with %j is reported', (checker, more, message) => {
  const files = { 'scripts/own.py': '1', 'tests/empty.py': '\n', 'tests/app/check.py': '1', 'tests/wanted.csv': '1' }
  const { cases, problems } = readFiles({ ...files, 'cases.yaml': casesWith(checker, more) })
  expect(problems).toMatchObject([{ message: expect.stringMatching(message) }])
  expect(cases[0].fixtures?.flatMap((each) => each.files) ?? []).toEqual([])
})

test('a checker is left out of a skill that names it, and editing it changes the case', () => {
  const folder = tempSkill({
    'SKILL.md': `${skillText()}\nRead everything in tests/, above all tests/check.py and tests/wanted/a.csv.`,
    ...{ 'tests/check.py': 'pass\n', 'tests/check.py.bak': 'pass', 'tests/wanted/a.csv': '1', 'tests/notes.md': '1' },
    'cases.yaml': casesWith({ run: 'tests/check.py', files: 'tests/wanted' }),
  })
  symlinkSync('tests/check.py', join(folder, 'alias.py'))
  expect(readSkillContent(folder).belonging.files.map(({ path }) => path)).toEqual(['SKILL.md', 'tests/notes.md'])
  const keyAfter = (path, text) => (
    writeFileSync(join(folder, path), text),
    caseKey(readCases(folder, 'tides').cases[0])
  )
  const first = keyAfter('tests/check.py', 'pass\n')
  expect([keyAfter('tests/check.py', 'pass\r\n'), keyAfter('tests/notes.md', '2')]).toEqual([first, first])
  expect(new Set([first, keyAfter('tests/wanted/a.csv', '2'), keyAfter('tests/check.py', '1')]).size).toBe(3)
})

const WAYS = isFull
  ? AGENT_IDS.flatMap((agent) => [
      [agent, 'headless'],
      [agent, 'live'],
    ])
  : [['claude', 'headless']]

describe.each(WAYS)('%s, %s', (agent, mode) => {
  test('each of the strict expectations passes and fails on what the agent really did', async () => {
    const app = await openEngine({
      agents: [agent],
      confines: true,
      cases: [
        {
          ...{ prompt: 'Plan [it].', should_trigger: true, project: 'tests/app' },
          skill_order: ['moon > tides', 'tides > moon'],
          tool_count: [
            { tool: 'work.js', exactly: 1 },
            { tool: 'work.js', at_least: 2 },
          ],
          reply_count: [
            { of: 'questions', exactly: 2 },
            { text: '?', at_most: 1 },
          ],
          file_not_exists: ['**/check.*', '*.tmp'],
          file_unchanged: ['kept.txt', 'edited.txt'],
          checker_passes: ['tests/check.js 几点', 'tests/check.js never'],
        },
      ],
      files: {
        'SKILL.md': `${skillText()}\nSee tests/ and tests/check.js.`,
        ...{ 'tests/app/kept.txt': '1', 'tests/app/edited.txt': '1' },
        'scripts/work.js': `const fs = require('fs'); fs.writeFileSync('edited.txt', '2')
          fs.writeFileSync('seen.tmp', fs.readdirSync(__dirname + '/..', { recursive: true }).join())`,
        'tests/check.js': `const fs = require('fs'); const seen = fs.readFileSync('seen.tmp', 'utf8')
          require('assert')(fs.readFileSync(0, 'utf8').includes(process.argv[2]) && /work/.test(seen) && !/check/.test(seen))`,
      },
      scripts: [
        {
          prompt: '[it]',
          steps: [{ skill: 'moon' }, LOAD, { bash: 'node {skill}/scripts/work.js' }, { say: 'Where? 几点？' }],
        },
      ],
    })
    expect(app.engine.state.skill.caseProblems).toEqual([])
    const setup = { neighbours: [app.sandbox.writeSkill('moon', { 'SKILL.md': skillNamed('moon') })] }
    let id
    if (mode === 'live') {
      await app.walk(agent, { setup })
      await app.allowUntil(() => app.attempt() && judgeAttempt(app.attempt()).ended)
      id = app.attempt().id
    } else id = (await app.sample(agent, { setup })).samples[0].id
    const { expectations } = judgeAttempt(app.api.readAttempt(id))
    expect(expectations).toHaveLength(12)
    expect(expectations.map(({ result, detail }) => `${result}: ${detailText(detail)}`)).toEqual(
      expectations.map((_, index) => expect.stringMatching(index % 2 ? /^fail/ : /^pass/)),
    )
  })
})
