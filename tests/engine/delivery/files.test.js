// The tests of deliverables, on real workspaces with no agent.
import { execFileSync } from 'node:child_process'
import * as fc from 'fast-check'
import { realpathSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { KINDS } from '../../../src/domain/judge/expectations'
import { contains } from '../../../src/domain/judge/expectations/text'
import { testDeliverables } from '../../../src/engine/delivery'
import { containsInPieces } from '../../../src/engine/delivery/file-text'
import { findAnything } from '../../../src/engine/delivery/find'
import { noteBefore } from '../../../src/engine/delivery/untouched'
import { hashOf } from '../../../src/engine/files/hash'
import { lackOf } from '../../../src/engine/requirements/lack'
import { words } from '../../../src/messages/say'
import { sandboxed } from '../../support/cli.js'
import { isFull } from '../../support/full.js'
import { writeFiles } from '../../support/sandbox.js'

const SIGNS = { pass: 'P', fail: 'F', 'not-measured': '-' }

/** A workspace with a skill of these files in it. */
async function stagedWith(files = {}) {
  const sandbox = await sandboxed({ agents: [], confines: true })
  const scratch = join(sandbox.tmp, '1-scratch')
  const workspace = join(scratch, 'workspace')
  const folder = writeFiles(join(workspace, '.claude/skills/tides'), { 'SKILL.md': 'Tides.', ...files })
  const scripts = Object.keys(files).flatMap((path) => (path.endsWith('.py') ? join(folder, path) : []))
  const staged = {
    scratch,
    workspace: realpathSync(workspace),
    name: 'tides',
    content: files['SKILL.md'] ?? '',
    folder,
    scripts,
    fixtures: [],
    stagedAt: Date.now() + 1,
  }
  return { sandbox, staged: { ...staged, seeded: new Map() } }
}

/** `shell` makes the deliverables. Each row is a kind, a value, a result and perhaps what its detail says. `seed` runs before the agent would. */
async function check(shell, rows, skill, seed = 'true') {
  const { sandbox, staged } = await stagedWith(skill)
  const { env } = sandbox
  execFileSync('/bin/bash', ['-ec', seed], { cwd: staged.workspace, env })
  const before = await noteBefore(
    rows.map(([kind, value]) => ({ kind, value })),
    staged,
  )
  execFileSync('/bin/bash', ['-ec', shell], { cwd: staged.workspace, env })
  for (const [kind, value, sign, detail = /./] of rows) {
    const trying = {
      staged,
      env,
      before,
      expectations: [{ kind, value }],
      guarded: [],
      signal: new AbortController().signal,
    }
    const [found] = await Array.fromAsync(testDeliverables(trying, () => {}))
    expect([SIGNS[found.result], words(found.detail)], `${kind} ${value}`).toEqual([
      sign,
      expect.stringMatching(detail),
    ])
  }
}

/** How each takes a file, and its results for the files below, in their order. */
const ON_A_FILE = {
  file_exists: [(path) => path, 'FFFPPPFP'],
  file_not_exists: [(path) => path, 'PFFFFFFF'],
  file_empty: [(path) => path, 'FPPFF-FF'],
  file_contains: [(path) => `${path}: ok`, 'FFF---F-'],
  file_schema: [(path) => `${path}: {}`, 'FFF---F-'],
  command_passes: [(path) => `grep -q ok ${path}`, 'FFFFF.FF'],
  page_works: [(path) => `open: ${path}`, 'FFF...F.'],
}
const FILES = {
  absent: 'true',
  empty: 'touch $f',
  blank: "printf '\\xef\\xbb\\xbf \\r\\n' > $f",
  binary: "printf 'a\\0b' > $f",
  gbk: "printf '\\xb3\\xb1' > $f",
  huge: 'truncate -s 600M $f',
  dangling: 'ln -s nowhere $f',
  outside: 'ln -s "$HOME/.claude.json" $f',
}

/** These need more than a workspace, and have tables of their own. */
const ELSEWHERE = ['file_unchanged', 'checker_passes']

test.each(Object.keys(KINDS).filter((kind) => KINDS[kind].about === 'files' && !ELSEWHERE.includes(kind)))(
  '%s passes on no file that is absent, empty or unread',
  async (kind) => {
    const [valueFor, signs] = ON_A_FILE[kind]
    const names = Object.keys(FILES)
    const rows = names.map((name, index) => [kind, valueFor(`${name}.html`), signs[index]])
    await check(
      names.map((name) => `f=${name}.html; ${FILES[name]}`).join('\n'),
      rows.filter(([, , sign]) => sign !== '.'),
    )
  },
)

test('a file is found wherever the agent made it, and packages only by a path that names them', async () => {
  const shell = `mkdir -p .venv/lib/site-packages/a app/.git/hooks node_modules/a .cache v1 hollow
    for f in .venv/pyvenv.cfg .venv/a.py app/.git/hooks/pre-commit .cache/c v1/a.txt 说明.md; do echo ok > $f; done
    echo no | tee node_modules/a/{index.js,README.md} .venv/lib/site-packages/a/setup.py .venv/b.md
    ln -s v1/a.txt link.txt; ln -s v1 latest; ln -s . loop; ln -s "$HOME" home; touch hollow/a v1/b.py; printf '\\xff\\xfeo\\0k\\0' > wide.log`
  const there = [
    '.venv/pyvenv.cfg',
    'app/.git/hooks/pre-commit',
    '.cache/c',
    'link.txt',
    'latest/a.txt',
    './v1\\a.txt',
    'wide.log',
  ]
  const globs = ['.venv/*.cfg', '*/.git/hooks/*', '**/pre-commit', '**/pyvenv.cfg', '*.txt', 'latest/*.txt', '**/*.md']
  await check(shell, [
    ...[...there, ...globs].flatMap((path) => [
      ['file_exists', path, 'P'],
      ['file_contains', `${path}: ok`, 'P'],
    ]),
    ...['.venv', 'app/.git/', 'latest', 'node_modules/a/index.js', 'node_modules/**/*.js'].map((path) => [
      'file_exists',
      path,
      'P',
    ]),
    ...['**/*.js', '**/index.js', '**/setup.py', '*.png'].map((path) => ['file_exists', path, 'F', /made no/]),
    ...['hollow', '**/*.py'].map((path) => ['file_exists', path, 'F', /is empty/]),
    ['file_exists', 'A.txt', 'F', /but there is v1\/a.txt/],
    ['file_contains', '*.png: ok', 'F', /made no/],
    ['file_exists', 'home/.claude.json', '-', /leads out/],
  ])
})

test('a file must be absent whoever made it, and in a workspace that was listed in full', async () => {
  const absent = (path, ...rest) => ['file_not_exists', path, ...rest]
  const shell = `mkdir -p build src/__pycache__ .git/hooks; touch src/__pycache__/a.pyc .git/hooks/pre-commit .git/a.lock
    sleep 0.02; touch .claude/skills/tides/out.log; ln -s "$HOME" home; rm gone.bak`
  const rows = [
    ...['build', 'build/', 'b*', './old.tmp', '*.tmp', '**/*.pyc', '**/pre-commit', '**/*.log', '.git', '.'].map(
      (path) => absent(path, 'F'),
    ),
    ...['*.bak', 'old.tmp/', 'build/*', '**/*.md', '**/*.lock', '.c*', 'no/such/file'].map((path) => absent(path, 'P')),
    absent('home/nothing', '-', /leads out/),
  ]
  await check(shell, rows, {}, 'touch old.tmp gone.bak')
  await check('cd ..; mv workspace moved; ln -s moved workspace', [absent('a', '-', /removed or replaced/)])
})

test('a rule in .github is no more part of the project than one at the root', async () => {
  const { staged } = await stagedWith()
  const rule = '.github/copilot-instructions.md'
  writeFiles(staged.workspace, { [rule]: 'Use the skill.' })
  const ruled = { ...staged, seeded: new Map([[rule, hashOf('Use the skill.')]]) }
  const found = async (glob) => (await findAnything(glob, ruled)).found.map(({ path }) => path)
  for (const glob of ['*', '.github', '.github/**', '**/*.md']) expect(await found(glob), glob).toEqual([])
  expect(await found(rule)).toEqual([rule])
  writeFiles(staged.workspace, { '.github/CODEOWNERS': '' })
  expect([...(await found('*')), ...(await found('.github/*'))]).toEqual(['.github', '.github/CODEOWNERS'])
})

test('a file is unchanged if it is as the agent found it', async () => {
  const seed = `mkdir same grown shrunk run; for f in {same,grown,shrunk,run}/a shrunk/b edited back gone mode swapped 说明.md; do echo 1 > $f; done
    ln -s back link; truncate -s 600M huge`
  const shell = `echo 2 > edited; echo 2 > back; echo 1 > back; rm gone shrunk/b; touch grown/b new same/a; chmod +x mode
    ln -sf same/a link; ln -sf back swapped; mkdir run/__pycache__; touch run/__pycache__/a.pyc`
  const rows = [
    ...['back', 'same', 'same/', 'sam*', '*/a', '*.md', 'run', '.claude/skills/tides/SKILL.md'].map((path) => [
      path,
      'P',
    ]),
    ...['edited', 'mode', 'link', 'swapped'].map((path) => [path, 'F', /was changed/]),
    ...['gone', 'shrunk', '*/b'].map((path) => [path, 'F', /was removed/]),
    ['grown', 'F', /grown\/b was added/],
    ['**', 'F'],
    ...['new', 'typo', '*.png'].map((path) => [path, '-', /when the agent started/]),
    ['huge', '-', /500 MB/],
  ]
  await check(
    shell,
    rows.map((row) => ['file_unchanged', ...row]),
    {},
    seed,
  )
  await check('cd ..; mv workspace moved; ln -s moved workspace', [['file_unchanged', 'a', '-']], {}, 'touch a')
})

test('every file that a glob names is read, and one that fails decides', async () => {
  await check('for i in {1000..2200}; do echo ok > $i.txt; done; echo no > z.txt; printf "\\0" > 0.txt', [
    ['file_contains', '*.txt: ok', 'F', /^z.txt/],
    ['file_contains', '*0.txt: ok', '-', /^0.txt/],
    ['file_contains', '????.txt: ok', 'P', /^All 1,201 files/],
    ['file_exists', 'z.txt', 'P'],
  ])
})

test('a text is found in pieces exactly where it is found in the whole', async () => {
  const text = (maxLength) =>
    fc.array(fc.constantFrom('潮', '汐', 'e', '\u0301', 'é', '😀', ' ', '\n', ' '.repeat(50)), {
      maxLength,
      size: 'max',
    })
  await fc.assert(
    fc.asyncProperty(text(4), text(120), async (wanted, pieces) => {
      fc.pre(wanted.join('').trim() !== '')
      const value = wanted.join('').trim()
      expect((await containsInPieces(value, pieces)).result).toBe(contains(value, pieces.join('')).result)
    }),
    { seed: 14, numRuns: 150 },
  )
})

test('a command that this machine or its confinement stops is not measured', async () => {
  const skill = {
    'requirements.txt': 'absent-declared>=1\n',
    'scripts/declared.py': 'import absent_declared',
    'scripts/undeclared.py': 'import absent_undeclared',
    'scripts/misplaced.py': 'import helper',
    'lib/helper.py': '',
  }
  const script = (name) => `python3 .claude/skills/tides/scripts/${name}.py`
  const rows = [
    [script('declared'), '-', /`absent_declared` .* not installed/],
    [script('undeclared'), '-', /`absent_undeclared` .* not installed/],
    [script('misplaced'), 'F'],
    [`sh -c "python3 -c 'import absent' 2>&1"\nprints: 4`, '-', /`absent`/],
    ['yes', '-', /printed more than/],
    [`sh -c 'touch "$PATH/mark"'`, '-', /sandbox blocked/],
    [`sh -c 'kill -9 $$'`, '-', /killed/],
    [`sh -c 'kill -SEGV $$'`, 'F'],
    ['true\nprints: 4', 'F'],
    ['node empty.js', 'F', /empty.js is empty/],
    ['cat empty.js', 'P'],
  ]
  await check(
    'touch empty.js',
    rows.map((row) => ['command_passes', ...row]),
    skill,
  )
})

test('a page passes on no text that was out of sight', async () => {
  const shell = `echo '<title>A</title><div></div>' > bare.html; truncate -s 30M large.html
    echo '<iframe srcdoc="Oops"></iframe><iframe hidden srcdoc="Hidden"></iframe><canvas id=c></canvas><script>c.getContext("2d").fillText("Lost", 9, 9)</script>' > a.html
    echo "Hi<script src='$ANTHROPIC_BASE_URL/a.js'></script>" > online.html`
  const rows = [
    ['open: a.html\nexpect: Oops\nexpect_no: Hidden\nexpect_no: Lost', '-', /^Step 4 .* canvas/],
    ['open: online.html\nexpect_no: Error', '-', /no network/],
    ['open: online.html\nexpect: Hi', 'P'],
    ['open: bare.html', 'F', /shows nothing/],
    ['open: a.html\nexpect: Lost', '-', /canvas/],
    ['open: large.html', '-', /too large/],
  ]
  await check(
    shell,
    rows.slice(0, isFull ? Infinity : 2).map((row) => ['page_works', ...row]),
  )
})

describe('what a command of the agent’s lacks', () => {
  const python = (name, file = 'scripts/a.py') =>
    `Traceback (most recent call last):\n  File "${file}", line 1\n    import x\nModuleNotFoundError: No module named '${name}'`
  test('is the machine’s fault only if the skill asked for it, or imports it', async () => {
    const { staged } = await stagedWith({
      'SKILL.md': '需要安装ffmpeg和Pillow。Set TIDE_KEY. See scripts/helpers.py.',
      'package.json': '{"dependencies": {"@sea/chart": "1"}}',
      'scripts/a.py': '# /// script\n# dependencies = ["ephem"]\n# ///\n',
    })
    const rows = [
      ...['PIL', 'ephem', 'tkinter', 'numpy'].map((name) => [python(name), `package ${name}`]),
      [python('helpers'), null],
      [python('numpy', '/usr/lib/site-packages/ephem/a.py'), 'package numpy'],
      [`${'log\n'.repeat(9000)}${python('ephem')}`, 'package ephem'],
      ['Please run: pip install Pillow', 'package Pillow'],
      ["Error: Cannot find module '@sea/chart/svg'", 'package @sea/chart'],
      ["Error: Cannot find module 'left-pad'", 'package left-pad'],
      ...['./chart', 'C:\\a.js'].map((name) => [`Error: Cannot find module '${name}'`, null]),
      ['a.sh: line 2: ffmpeg: command not found', 'program ffmpeg'],
      ["'ffmpeg' 不是内部或外部命令", 'program ffmpeg'],
      ['env: ‘python3’: No such file or directory', 'program python3'],
      ['env: ‘python3\\r’: No such file or directory', null],
      ...['sox', 'a.py', 'tides'].map((name) => [`bash: ${name}: command not found`, null]),
      ["KeyError: 'TIDE_KEY'", 'variable TIDE_KEY'],
      ['错误：未设置TIDE_KEY', 'variable TIDE_KEY'],
      ["KeyError: 'MOON_KEY'", null],
      ['getaddrinfo EAI_AGAIN tides.test', 'network '],
      ['OSError: No space left on device', 'space '],
    ]
    const found = rows.map(([output]) => lackOf({ command: 'python3 scripts/a.py', output, hasFailed: true }, staged))
    expect(found.map((lack) => (lack ? `${lack.kind} ${lack.name}` : null))).toEqual(rows.map(([, wanted]) => wanted))
    expect(lackOf({ command: 'cat old.log', output: python('ephem'), hasFailed: false }, staged)).toBeUndefined()
  })
})
