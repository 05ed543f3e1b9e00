import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { pathToFileURL } from 'node:url'
import { isFull } from '../../support/full.js'
import { treeOf } from '../../support/process-app.js'
import { ROOT } from '../../support/sandbox.js'
import { expect, FILES, SKILL, test } from '../fixtures.js'

// npm keeps this machine's variables, for its registry, less those that an npm script is given. It starts no agent.
const outside = () =>
  Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_(config_(local_|global_)?prefix|package_|lifecycle_)/.test(name),
    ),
  )
const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env: { ...outside(), LC_ALL: 'C.UTF-8' }, encoding: 'utf8', stdio: 'pipe' })

const SOURCES = {
  'the packed tarball'(root) {
    // It has been built for these tests, and a second build would pull the files from under them.
    const [{ filename }] = JSON.parse(
      run(ROOT, 'npm', 'pack', '--ignore-scripts', '--json', `--pack-destination=${root}`),
    )
    return join(root, filename)
  },
  'a git URL'(root) {
    const repository = join(root, 'repository')
    const paths = run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0')
    for (const path of paths.filter((each) => each && existsSync(join(ROOT, each))))
      cpSync(join(ROOT, path), join(repository, path))
    run(repository, 'git', 'init')
    run(repository, 'git', 'add', '.')
    run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.test', 'commit', '-m', 'As it is now')
    return `git+${pathToFileURL(repository)}`
  },
}

test.skip(process.platform !== 'linux', 'The window is found through X11')

// An install from git builds the whole project again.
for (const [name, sourceIn] of Object.entries(SOURCES).slice(0, isFull ? undefined : 1)) {
  test(`npm install -g of ${name} gives check, run, serve and the window`, async ({ sandbox }) => {
    test.setTimeout(900_000)
    const prefix = join(sandbox.root, 'global')
    run(
      sandbox.root,
      'npm',
      'install',
      '--global',
      `--prefix=${prefix}`,
      '--prefer-offline',
      '--no-audit',
      sourceIn(sandbox.root),
    )
    const installed = join(prefix, 'lib/node_modules/skillwalk')
    expect(readdirSync(installed).sort()).toEqual([
      'LICENSE',
      'README.md',
      'README.zh-CN.md',
      'bin',
      'docs',
      'node_modules',
      'out',
      'package.json',
      'resources',
      'skills',
    ])

    sandbox.model.scripts.push({ prompt: 'Low water', steps: [{ skill: 'installed' }, { say: '10:42' }] })
    const folder = sandbox.writeSkill('tides', {
      ...FILES,
      'SKILL.md': SKILL.replace('name: tides', 'name: installed'),
      'manual_cases.md': '## Should trigger\n- Low water?',
    })
    const { ELECTRON_OVERRIDE_DIST_PATH } = process.env
    const skillwalk = (...args) =>
      spawn(join(prefix, 'bin/skillwalk'), args, { cwd: folder, env: { ...sandbox.env, ELECTRON_OVERRIDE_DIST_PATH } })
    const answer = async (...args) => JSON.parse(await text(skillwalk(...args, '--json').stdout))
    expect((await answer('check', '.')).skills[0].name).toBe('installed')
    expect((await answer('run', '.', '--agent', 'claude', '--samples', '1')).cases[0].verdict).toBe('pass')

    const server = skillwalk('serve')
    expect(await (await fetch(String(await once(server.stdout, 'data')))).text()).toContain('<title>Skillwalk')
    server.kill()
    await once(server, 'exit')

    // An Electron that stands in for the real one needs the SQLite addon that was built for it.
    const addon = 'node_modules/better-sqlite3/build/Release/better_sqlite3.node'
    if (ELECTRON_OVERRIDE_DIST_PATH && existsSync(join(ROOT, addon))) cpSync(join(ROOT, addon), join(installed, addon))
    const app = skillwalk('.')
    try {
      // xwininfo fails if another test's window closes while it walks the tree.
      const hasWindow = () => expect(run(ROOT, 'xwininfo', '-root', '-tree')).toMatch(/"installed .+ Skillwalk"/)
      await expect(hasWindow).toPass({ timeout: 300_000 })
    } finally {
      for (const { pid } of treeOf(app.pid).slice(1, 2)) process.kill(pid)
      await once(app, 'exit')
    }
  })
}
