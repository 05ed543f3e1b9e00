import { execFileSync } from 'node:child_process'
import { appendFileSync, realpathSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, test } from 'vitest'
import { changedSkills } from '../../src/engine/changes'
import { findSkills } from '../../src/engine/skills/discovery'
import { readSettings } from '../../src/engine/skills/settings'
import { writeFiles } from '../support/sandbox.js'
import { tempFolder } from '../support/skills.js'

const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' }
const text = (name, body = 'Do it.') => `---\nname: ${name}\ndescription: Use for ${name}.\n---\n${body}\n`
const cases = (more) => JSON.stringify([{ request: 'Go', should_trigger: true, ...more }])
const FILES = {
  'README.md': 'plain, cased, fixed, linked, cites and near',
  'skills/skillwalk.yaml': 'gate: { reviews: false }',
  'skills/plain/SKILL.md': text('plain'),
  'skills/plain/notes.md': 'Notes.',
  'skills/潮汐 表/SKILL.md': text('tides'),
  'skills/cased/SKILL.md': text('cased'),
  'evals/cased.json': JSON.stringify([{ query: 'Go', should_trigger: true }]),
  'skills/fixed/SKILL.md': text('fixed'),
  'skills/fixed/cases.yaml': cases({ files: ['../../data/set', '../../data/one.csv'] }),
  ...{ 'data/set/a.txt': 'a', 'data/set/b.txt': 'b', 'data/one.csv': 'x' },
  'skills/linked/SKILL.md': text('linked'),
  ...{ 'common/a.py': 'a = 1', 'common/b.py': 'b = 1' },
  'skills/cites/SKILL.md': text('cites', '先读../../docs/规范.md里的规则，再看 [it](<../../docs/my style.md>)。'),
  ...{ 'docs/规范.md': '规则', 'docs/my style.md': 'Style.', 'docs/other.md': 'Other.' },
  'skills/cites/more.md': 'Then run tools/图表.py.',
  'tools/图表.py': '',
  'skills/near/SKILL.md': text('near'),
  'skills/near/skillwalk.yaml':
    'targets: [{ agent: claude, with: [../plain], rule: ../../rule.md }]\nscripts: { command: sh ../../test.sh }',
  'test.sh': 'true',
  'rule.md': 'Be brief.',
  'skills/shares/SKILL.md': text('shares'),
  'skills/shares/skillwalk.yaml': 'workspace: { shared: refs, git: { staged: past }, setup: { run: a, files: kit } }',
  ...Object.fromEntries(['refs/a', 'refs/b', 'past/a', 'past/b', 'kit/a', 'kit/b'].map((path) => [path, path])),
}
const ALL = ['cased', 'cites', 'fixed', 'linked', 'near', 'plain', 'shares', '潮汐 表']

function repository() {
  const root = writeFiles(realpathSync(tempFolder()), FILES)
  symlinkSync('../../common', join(root, 'skills/linked/scripts'))
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], {
      cwd: root,
      env,
      stdio: 'pipe',
    })
  const commit = () => (git('add', '.'), git('commit', '-qm', 'Work'))
  git('init', '-b', 'main')
  commit()
  const changed = async (ref = 'main', library = join(root, 'skills')) =>
    (await changedSkills(library, (await findSkills(library)).skills, ref, env)).map((folder) => basename(folder))
  return { root, git, commit, changed }
}

test('a change touches the skills that rest on it, and no other', async () => {
  const { root, git, changed } = repository()
  const edit = (path) => () => appendFileSync(join(root, path), '\n')
  const remove = (path) => () => rmSync(join(root, path), { recursive: true })
  const add = (files) => () => writeFiles(root, files)
  for (const [change, expected] of [
    [() => [edit('README.md')(), edit('docs/other.md')()], []],
    [edit('skills/潮汐 表/SKILL.md'), ['潮汐 表']],
    [add({ 'skills/plain/new.md': '' }), ['plain']],
    [edit('skills/plain/SKILL.md'), ['near', 'plain']],
    [() => git('mv', 'skills/plain/notes.md', 'skills/cased/notes.md'), ['cased', 'plain']],
    [() => renameSync(join(root, 'skills/plain'), join(root, 'skills/moved')), ['moved', 'near']],
    [remove('skills/潮汐 表'), []],
    [edit('evals/cased.json'), ['cased']],
    [remove('evals'), ['cased']],
    [remove('data/set/b.txt'), ['fixed']],
    [remove('data/one.csv'), ['fixed']],
    [remove('common/b.py'), ['linked']],
    [remove('common'), ['linked']],
    [edit('docs/规范.md'), ['cites']],
    [remove('docs/my style.md'), ['cites']],
    [edit('tools/图表.py'), ['cites']],
    [edit('rule.md'), ['near']],
    [edit('test.sh'), ['near']],
    ...[edit('refs/a'), ...['refs', 'refs/b', 'past/b', 'kit/b'].map(remove)].map((each) => [each, ['shares']]),
    [remove('skills/skillwalk.yaml'), ALL],
    [add({ '.gitignore': 'mine/', 'skills/mine/SKILL.md': text('mine') }), ['mine']],
  ]) {
    change()
    expect(await changed(), git('status', '--short').toString()).toEqual(expected)
    git('reset', '--hard')
    git('clean', '-fdx')
  }
})

test('it compares with where the branch began, and says why it cannot', async () => {
  const { root, git, commit, changed } = repository()
  git('branch', 'work')
  writeFiles(root, { 'skills/cased/later.md': 'On main.' })
  commit()
  git('checkout', 'work')
  writeFiles(root, { 'skills/fixed/mine.md': 'On the branch.' })
  commit()
  expect(await changed()).toEqual(['fixed'])
  await expect(changed('mian')).rejects.toThrow('has no branch, tag or commit “mian”')
  await expect(changed('--output=x')).rejects.toThrow('but was given “--output=x”')
  const clone = join(realpathSync(tempFolder()), 'clone')
  git('clone', '--depth=1', '--no-single-branch', `file://${root}`, clone)
  await expect(changed('origin/main', clone)).rejects.toThrow('is a shallow clone')
  rmSync(join(root, '.git'), { recursive: true })
  await expect(changed()).rejects.toThrow('is not in a git repository')
})

test('a library gives defaults with no repository too, and no skill is its own neighbour', () => {
  const root = writeFiles(realpathSync(tempFolder()), {
    'skillwalk.yaml': 'targets: [{ agent: claude, with: [group/a] }]\ngate: { reviews: false, min_score: 4 }',
    'group/a/skillwalk.yaml': 'gate: { min_score: 2 }',
    'group/b/.git/HEAD': '',
  })
  const [a, b] = ['a', 'b'].map((name) => join(root, 'group', name))
  expect(readSettings(a, null)).toMatchObject({ gate: { reviews: false, minScore: 2 }, targets: [{ with: [] }] })
  expect(readSettings(b, b)).toMatchObject({ gate: { minScore: 4 }, targets: [{ with: ['../a'] }] })
  expect(readSettings(join(b, 'inner'), b).targets).toEqual([])
})
