import { execFileSync } from 'node:child_process'
import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { readSkillContent } from '../../../src/engine/skills/content'
import { findSkills } from '../../../src/engine/skills/discovery'
import { inspect } from '../../support/checks.js'
import { ROOT, writeFiles } from '../../support/sandbox.js'
import { skillText, tempFolder, tempSkill } from '../../support/skills.js'
import { worded } from '../../support/words.js'

const CASES = '- prompt: When is low water?\n  should_trigger: true\n'
const RECORD = readFileSync(join(ROOT, 'tests/released/format-1/sampling.json'), 'utf8')
const TICKED = '## Should trigger\n- [x] Gone?\n\n> A tick is a pass, on 3f2a1c, as of the sampling of 2026-12-26.\n'
const IN_GIT = { '.git/HEAD': '' }
const saying = (body) => ({ 'SKILL.md': skillText(body) })
const leftOutOf = (folder) => Object.fromEntries(readSkillContent(folder).belonging.leftOut)

// Each row has the files, then why each is left out. All the others are the skill's.
test.each([
  [
    'tests and prompts that it ships',
    {
      'assets/starter/tests/test_app.py': '',
      'boilerplate/__tests__/app.test.js': '',
      'scripts/templates/tests/test_a.py': '',
      'data/style-prompts.csv': 'style,prompt\nnoir,In the rain',
      'prompts.csv': 'style,prompt\nnoir,In the rain',
      'data/retrieval.json': '{"query": "a"}',
      'references/cases.yaml': '- name: Donoghue v Stevenson',
      'references/venv/guide.md': '',
      'changelog.py': '',
    },
    {},
  ],
  [
    'its own tests, reports and settings',
    {
      ...saying(
        'Put tests in `tests/`, update CHANGELOG.md, and save summary.md. Write reports to `reports/`. Tools are in `scripts/`.',
      ),
      'README.md': 'Run tests/test_a.py',
      'scripts/scan.py': 'SKIP = ["tests", "evals"]\n# See tests/test_a.py',
      ...Object.fromEntries(
        ['tests/test_a.py', 'tests/expected/summary.md', 'scripts/tests/a.py', 'test_b.py', 'reports/old.md'].map(
          (path) => [path, ''],
        ),
      ),
      ...{ 'CHANGELOG.md': '', 'skillwalk.yaml': '', 'env/pyvenv.cfg': '', 'node_modules/a.js': '', 'a.md~': '' },
    },
    {
      ...{ 'tests/test_a.py': 'tests', 'tests/expected/summary.md': 'tests', 'scripts/tests/a.py': 'tests' },
      ...{ 'test_b.py': 'tests', 'reports/old.md': 'reports', 'CHANGELOG.md': 'changelog' },
      ...{ 'skillwalk.yaml': 'settings', 'env/': 'packages', 'node_modules/': 'packages', 'a.md~': 'litter' },
    },
  ],
  [
    'what SKILL.md names',
    {
      ...saying(
        'Fill in reports/template.md, or `brief.md`. 按照reports/周报模板.md填写。Run `scripts\\test_link.py`. Read CHANGELOG.md.',
      ),
      ...{ 'reports/template.md': '', 'reports/brief.md': '', 'reports/周报模板.md': '', 'reports/old.md': '' },
      ...{ 'scripts/test_link.py': '', 'CHANGELOG.md': '' },
    },
    { 'reports/old.md': 'reports' },
  ],
  [
    'the folders that it names',
    {
      ...saying('Pick `evaluations/<role>.md`, and start from tests/skeleton/.'),
      'scripts/a.py': 'forms = (ROOT / "reports").glob("*.md")',
      ...{ 'evaluations/cook.md': '', 'tests/skeleton/a/b.py': '', 'tests/test_a.py': '', 'reports/a.md': '' },
    },
    { 'tests/test_a.py': 'tests' },
  ],
  [
    'what its scripts and pages lead to',
    {
      'scripts/a.py': 'from tests.helper import tidy\nopen(os.path.join(HERE, "tests", "data", "ports.txt"))',
      'scripts/b.js': 'require("../test/shared")',
      'references/forms.md': 'See [the form](../reports/form.md).',
      ...{ 'tests/helper.py': 'from .units import metre', 'tests/units.py': '', 'tests/__init__.py': '' },
      ...{ 'tests/data/ports.txt': '', 'tests/data/answer.txt': '', 'test/shared.js': '', 'reports/form.md': '' },
      'tests/test_a.py': '',
    },
    { 'tests/data/answer.txt': 'tests', 'tests/test_a.py': 'tests' },
  ],
  [
    'what it reaches by an encoded link, a reference with a developer’s name, or pytest',
    {
      ...saying('See [the form](reports/my%20form.md), and check the result with `pytest tests/check.py`.'),
      'references/claude-api.md': 'Fill in reports/usage.md.',
      ...{ 'reports/my form.md': '', 'reports/usage.md': '', 'tests/check.py': '', 'tests/conftest.py': '' },
      ...{ 'tests/other/conftest.py': '', 'assets/intro.swf': '', '.SKILL.md.swf': '' },
    },
    { 'tests/other/conftest.py': 'tests', '.SKILL.md.swf': 'litter' },
  ],
  [
    'data that it names, though it reads as cases',
    {
      ...saying('Read use-cases.json and examples.json, and see test_cases.json and triggers.json.'),
      'use-cases.json': '[{"title": "Ferry", "prompt": "A"}]',
      'examples.json': '[{"input": "B", "expected_output": "b"}]',
      ...{ 'more.json': '[{"input": "C", "expected_output": "c"}]', 'more.json.bak': '' },
      'test_cases.json': '[{"prompt": "D"}]',
      'triggers.json': '[{"query": "E", "should_trigger": true}]',
    },
    { 'more.json': 'cases', 'more.json.bak': 'cases', 'test_cases.json': 'cases', 'triggers.json': 'cases' },
  ],
  [
    'cases, though it names them, with their copies and fixtures',
    {
      ...saying('Read tests/cases.yaml and copy `tests/`. Start from assets/evals.json.'),
      'tests/cases.yaml': `${CASES}  fixtures: [tests/in.csv, inputs/log.txt, assets/sample.csv]`,
      ...{ 'tests/in.csv': '', 'inputs/log.txt': '', 'assets/sample.csv': '', 'tests/cases.yaml.bak': CASES },
      ...{ 'tests/cases copy.yaml': CASES, 'old/cases.yaml': '- prompt: A', 'manual_cases - 副本.md': '' },
      ...{ 'out/1/prompt.md': 'A', 'out/1/graders/a.md': '', 'out/set.csv': 'id,should_trigger,prompt\n' },
      'tests/old/set.json': '[{"query": "A", "should_trigger": true}]',
      'assets/evals.json': '{"evals": [{"prompt": ""}]}',
    },
    {
      ...{ 'tests/cases.yaml': 'cases', 'tests/cases.yaml.bak': 'cases', 'tests/cases copy.yaml': 'cases' },
      'tests/old/set.json': 'cases',
      ...{ 'old/cases.yaml': 'cases', 'manual_cases - 副本.md': 'cases', 'out/set.csv': 'cases' },
      ...{
        'out/1/prompt.md': 'cases',
        'out/1/graders/a.md': 'cases',
        'tests/in.csv': 'fixture',
        'inputs/log.txt': 'fixture',
      },
    },
  ],
  [
    'an inner skill',
    {
      ...{ 'skills/wind/SKILL.md': '', 'skills/wind/scripts/a.py': '', 'skills/wind/tests/test_a.py': '' },
      ...{ 'skills/wind/用例.csv': '编号,用户输入\n1,风大吗', 'skills/wind/evals/files/a.txt': '' },
    },
    {
      'skills/wind/tests/test_a.py': 'tests',
      'skills/wind/用例.csv': 'cases',
      'skills/wind/evals/files/a.txt': 'cases',
    },
  ],
  [
    'what git ignores',
    {
      ...IN_GIT,
      '.gitignore': '.env*\n!.env.example\ndist/\n*.local.*\n*.pem\nconfig.py\nnotes.txt',
      ...{ '.env': 'A=1', 'scripts/.env.local': 'A=1', '.env.example': 'API_KEY=your-key', 'id.pem': '' },
      ...{ 'app.local.json': '{"password": "hunter22"}', 'size.local.json': '{"max_tokens": 4000}' },
      ...{ 'config.py': 'API_KEY = "k-19ab"', 'dist/app.js': 'token = "identifier"', 'notes.txt': 'To do' },
      ...{
        'assets/starter/app.env': 'PORT=3000',
        'assets/tokens.json': '{"token": "blue-500"}',
        'scripts/auth.py': '',
      },
      'credentials.json': '{"client_secret": "q8Zr-11"}',
    },
    Object.fromEntries(
      ['.env', 'scripts/.env.local', 'id.pem', 'app.local.json', 'config.py', 'credentials.json'].map((path) => [
        path,
        'private',
      ]),
    ),
  ],
  [
    'git-ignored cases and records that quote a password, which no attempt may be lent',
    {
      ...{ ...IN_GIT, '.gitignore': '*.json\n*.yaml' },
      'cases.yaml': '- prompt: "Log in with password: hunter22"',
      'auth.json': RECORD.replace('"label"', '"password":"hunter22","label"'),
      'templates/secret.yml': 'password: cGFzcw==',
    },
    { 'cases.yaml': 'cases', 'auth.json': 'export' },
  ],
  [
    'keys in no repository',
    {
      '.env': 'A=1',
      '.env.sample': 'A=',
      'a.key': '-----BEGIN PRIVATE KEY-----',
      'ca.pem': '-----BEGIN CERTIFICATE-----',
    },
    { '.env': 'private', 'a.key': 'private' },
  ],
  [
    'records, however they were saved again, and files that only resemble them',
    {
      'assets/a.bin': RECORD,
      'tidied.json': JSON.stringify(JSON.parse(RECORD), null, 2),
      'powershell.json': Buffer.from(`\ufeff${RECORD}`, 'utf16le'),
      'excel.csv': '\ufeffcase_id;prompt;kind;agent;case_verdict;attempt_id;purpose\r\n',
      'windows.md': TICKED.replaceAll('\n', '\r\n'),
      'guide.md': '# Walkthrough of the API\n\n| Run | it |',
      'ci.xml': '<?xml version="1.0"?>\n<testsuites name="jest tests" tests="1" failures="0" errors="0" time="1">',
      'manual.pdf': '%PDF-1.4\n<</Title (Tides: a record)>>',
    },
    {
      'assets/a.bin': 'export',
      'tidied.json': 'export',
      'powershell.json': 'export',
      'excel.csv': 'export',
      'windows.md': 'export',
    },
  ],
])('%s', (_, files, leftOut) => {
  expect(leftOutOf(tempSkill(files))).toEqual(leftOut)
})

test('a link is what it leads to', () => {
  const folder = tempSkill({
    ...saying('Read a.yaml, b.txt and c.txt.'),
    'cases.yaml': CASES,
    '.env': 'A=1',
    'tests/c.txt': '',
  })
  for (const [name, target] of Object.entries({ 'a.yaml': 'cases.yaml', 'b.txt': '.env', 'c.txt': 'tests/c.txt' }))
    symlinkSync(target, join(folder, name))
  expect(readSkillContent(folder).belonging.files.map(({ path }) => path)).toEqual(['SKILL.md', 'c.txt'])
})

test('git-ignored keys are not stored as a fixture', () => {
  const files = {
    ...IN_GIT,
    '.gitignore': '*.pem',
    'tests/app/id.pem': 'A',
    'tests/app/secrets.yaml': 'token: made-up',
  }
  const casesOf = (fixture) =>
    readSkillContent(tempSkill({ ...files, 'cases.yaml': `${CASES}  fixtures: [${fixture}]` })).cases.cases
  expect(worded(casesOf('tests/app')[0].fixtures)).toMatchObject([
    { files: [], fault: expect.stringContaining('id.pem contains your own secret keys') },
  ])
  expect(casesOf('tests/app/secrets.yaml')[0].fixtures[0].files).toHaveLength(1)
})

test('a repository’s own ignore files count, the nearest first', () => {
  const root = writeFiles(tempFolder(), { '.git/info/exclude': 'b.env', '.gitignore': '/skills/*/a.env\r\nc.env\r\n' })
  const files = { 'SKILL.md': skillText(), '.gitignore': '!c.env', 'a.env': 'A=1', 'b.env': 'A=1', 'c.env': 'A=1' }
  expect(leftOutOf(writeFiles(join(root, 'skills/tides'), files))).toEqual({ 'a.env': 'private', 'b.env': 'private' })
})

test('ticks exported over the author’s checklist are still their cases, but not beside it', () => {
  const promptsOf = (files) => readSkillContent(tempSkill(files)).cases.cases.map(({ prompt }) => prompt)
  expect(promptsOf({ 'manual_cases.md': TICKED })).toEqual(['Gone?'])
  expect(promptsOf({ 'manual_cases.md': '## Should trigger\n- Now?', 'tests/manual_cases.md': TICKED })).toEqual([
    'Now?',
  ])
})

test('a skill keeps the revision that the first release gave it', async () => {
  const folder = tempSkill({
    ...{
      'scripts/a.py': 'print(1)',
      'references/a.md': 'A',
      'assets/B.txt': 'B',
      '.gitignore': 'dist',
      'dist/a.js': '1',
    },
    ...{ 'cases.yaml': CASES, 'tests/test_a.py': '', 'reports/a.md': '', 'CHANGELOG.md': '', 'evals/files/a.txt': '' },
  })
  expect((await inspect(folder)).skill.revision.id).toBe(
    '2c8bc25b5ef82dc2f2eff98adf376cfba5dbbf356a531c4c420b028aa593423e',
  )
})

test('a path opens however it was copied', async () => {
  const folder = writeFiles(join(tempFolder(), 'my tides (新)'), { 'SKILL.md': skillText() })
  const typed = [
    ...[`"${folder}"`, ` '${folder}/' `, `“${folder}”`, `& '${folder}'`, `\u202a${folder}`, `"${folder}/SKILL.md"\n`],
    ...[folder.replace(/[ ()]/g, '\\$&'), encodeURI(`file://${folder}`), `"~/my tides (新)"`],
  ]
  vi.stubEnv('HOME', join(folder, '..'))
  onTestFinished(() => void vi.unstubAllEnvs())
  for (const path of typed) expect((await findSkills(path)).skills, path).toEqual([folder])
})

test('a library leaves out fixtures, a skill’s templates, and the snapshots and results in a workspace', async () => {
  const real = ['examples/moon', 'office-workspace/mail', 'tides', 'tides/neap']
  const others = [
    'tides-workspace/skill-snapshot',
    'tides-workspace/iteration-1/outputs',
    'tides/evals/files/draft',
    'tests/fixtures/a',
    'tides/assets/template',
  ]
  const files = [...real, ...others].map((path) => [`${path}/SKILL.md`, skillText()])
  const { root, skills } = await findSkills(writeFiles(tempFolder(), Object.fromEntries(files)))
  expect(skills).toEqual(real.map((path) => join(root, path)))
})

test('a library has the skills of a linked folder, and none of another worktree', async () => {
  const names = ['lib/tides', 'vendor/moon', 'beside']
  const top = writeFiles(tempFolder(), Object.fromEntries(names.map((name) => [`${name}/SKILL.md`, skillText()])))
  const library = join(top, 'lib')
  for (const args of ['init', 'add .', '-c user.name=a -c user.email=a@b.c commit -m a', 'worktree add .claude/w'])
    execFileSync('git', args.split(' '), { cwd: library, stdio: 'ignore' })
  symlinkSync(join(top, 'vendor'), join(library, 'theirs'), 'junction')
  symlinkSync(top, join(library, 'up'), 'junction')
  expect((await findSkills(library)).skills).toEqual([join(library, 'tides'), join(top, 'vendor/moon')])
  expect((await findSkills(join(library, '.claude/w'))).skills).toEqual([join(library, '.claude/w/tides')])
})
