// What Skillwalk does on Windows, as far as another system can show it. tests/windows has the rest.
import * as fc from 'fast-check'
import { execFileSync } from 'node:child_process'
import { chmodSync, existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { beforeEach, describe, expect, test, vi } from 'vitest'
import { homeOf } from '../../src/engine/agents/user-files'
import { stage } from '../../src/engine/attempts/staging'
import { createPlace } from '../../src/engine/attempts/workspace'
import { userEnvironment } from '../../src/engine/process/environment'
import { signalGroup } from '../../src/engine/process/processes'
import { findProgram } from '../../src/engine/process/programs'
import { asWindowsPath, commandLineOf } from '../../src/engine/process/windows'
import { check } from '../support/checks.js'
import { writeFiles } from '../support/sandbox.js'
import { tempFolder, tempSkill } from '../support/skills.js'
import { AWKWARD_ARGUMENTS } from '../support/windows.js'

beforeEach(() => {
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32')
  return () => (platform.mockRestore(), vi.unstubAllEnvs())
})

function withPrograms(programs) {
  const root = writeFiles(tempFolder(), programs)
  for (const path of Object.keys(programs)) chmodSync(join(root, path), 0o755)
  return root
}

/** A System32 whose program notes its arguments. Returns the function that reads them. */
function systemWith(name, exitCode = 0) {
  const root = withPrograms({
    [`System32/${name}.exe`]: `#!/bin/sh\nprintf '%s\\n' "$*" >> "$0.log"\nexit ${exitCode}`,
  })
  const log = join(root, `System32/${name}.exe.log`)
  vi.stubEnv('SystemRoot', root)
  vi.stubEnv('TMPDIR', root)
  return () => (existsSync(log) ? readFileSync(log, 'utf8').trimEnd().split('\n') : [])
}

describe('a command line', () => {
  /** By Microsoft's rules for a C program's arguments. */
  function argumentsOf(line) {
    const args = []
    let [isQuoted, isBegun] = [false, false]
    for (const [token, slashes] of line.matchAll(/(\\*)"|[^]/g)) {
      if (!isQuoted && /^[ \t]$/.test(token)) isBegun = false
      else {
        if (!isBegun) args.push('')
        isBegun = true
        const isLiteral = slashes?.length % 2 === 1
        if (slashes !== undefined && !isLiteral) isQuoted = !isQuoted
        args[args.length - 1] +=
          slashes === undefined ? token : slashes.slice(0, slashes.length >> 1) + (isLiteral ? '"' : '')
      }
    }
    return args
  }

  test('keeps a prompt in quotes whole, with the backslashes at its end', () => {
    expect(commandLineOf(['--', '"low water"', 'C:\\a b\\'])).toBe('-- "\\"low water\\"" "C:\\a b\\\\"')
    expect(argumentsOf(commandLineOf(AWKWARD_ARGUMENTS))).toEqual(AWKWARD_ARGUMENTS)
  })

  test('gives back any arguments', () => {
    const args = fc.array(fc.string({ unit: fc.constantFrom(...'"\\ \t\n%^&a潮') }))
    fc.assert(
      fc.property(args, (each) => void expect(argumentsOf(commandLineOf(each))).toEqual(each)),
      { seed: 1, numRuns: 1000 },
    )
  })
})

test('a variable is found in any letter case, and Skillwalk’s own are left out in any', async () => {
  for (const name of ['Codex_Home', 'https_proxy', 'Skillwalk_Home', 'npm_config_x']) vi.stubEnv(name, 'set')
  const env = await userEnvironment(true)
  expect(
    Object.keys(env)
      .filter((name) => env[name] === 'set')
      .sort(),
  ).toEqual(['CODEX_HOME', 'HTTPS_PROXY'])
  expect(homeOf({ HOME: 'H:\\', USERPROFILE: 'C:\\Users\\张三' })).toBe('C:\\Users\\张三')
})

describe('a program', () => {
  const STORE = 'Microsoft/WindowsApps'
  function found(name, programs, apps = {}) {
    const root = withPrograms({ [`${STORE}/.keep`]: '', ...Object.fromEntries(programs.map((path) => [path, ''])) })
    // As there, these links cannot be followed.
    for (const [app, target] of Object.entries(apps)) symlinkSync(`C:\\Apps\\${target}`, join(root, STORE, app))
    const PATH = [STORE, 'System32', 'Python', 'Git/cmd', 'Windows'].map((each) => `"${join(root, each)}"`).join(':')
    return findProgram(name, { PATH })?.slice(root.length + 1)
  }
  const OFFER = { 'python.exe': 'AppInstallerPythonRedirector.exe', 'python3.exe': 'AppInstallerPythonRedirector.exe' }

  test.each([
    ['the Store’s Python', 'python3', [], { 'python3.exe': 'python3.13.exe' }, `${STORE}/python3.exe`],
    [
      'python.exe, behind the Store’s offer',
      'python3',
      ['Python/python.exe', 'Windows/py.exe'],
      OFFER,
      'Python/python.exe',
    ],
    ['the py launcher', 'python', ['Windows/py.exe'], OFFER, 'Windows/py.exe'],
    ['no Python, with only the offer', 'python3', [], OFFER, undefined],
    [
      'Git’s bash, and not that of WSL',
      'bash',
      ['System32/bash.exe', 'Git/cmd/git.exe', 'Git/bin/bash.exe'],
      {},
      'Git/bin/bash.exe',
    ],
    ['one that is named with its ending', 'git.exe', ['Git/cmd/git.exe'], {}, 'Git/cmd/git.exe'],
  ])('is %s', (_, name, programs, apps, expected) => expect(found(name, programs, apps)).toBe(expected))
})

describe('a workspace', () => {
  test('is closed to other users before anything is in it', async () => {
    const calls = systemWith('icacls')
    vi.stubEnv('USERDOMAIN', 'OFFICE')
    const { scratch } = await createPlace()
    expect(calls().map((call) => call.replace(/\\.+:\(/, '\\me:('))).toEqual(
      [dirname(scratch), scratch].map((folder) => `${folder} /inheritance:r /grant:r OFFICE\\me:(OI)(CI)F /q`),
    )
  })

  test('that cannot be closed is refused, each time', async () => {
    const calls = systemWith('icacls', 5)
    for (let time = 0; time < 2; time++) await expect(createPlace()).rejects.toThrow('closed to other users')
    expect(calls().map((call) => basename(call.split(' ')[0]))).toEqual(
      Array(2).fill(expect.stringMatching(/^skillwalk-/)),
    )
  })

  test('gets no skill whose name Windows forbids', async () => {
    systemWith('icacls')
    const skill = { name: 'sea:tides', files: [{ path: 'SKILL.md', content: Buffer.of() }] }
    const staging = stage({ skillsFolder: 'skills', ruleFile: 'AGENTS.md' }, { skill, beside: [], rule: '' })
    await expect(staging).rejects.toThrow('cannot have a file named sea:tides/SKILL.md')
  })
})

test.each([
  ['潮汐 表/.env.example', '潮汐 表/.env.example'],
  ['console/communal.md', 'console/communal.md'],
  ['AUX/nul.tar.gz', 'AUX_/nul_.tar.gz'],
  ['out./10:42?.txt ', 'out_/10_42_.txt_'],
  ['a\\b', 'a_b'],
])('a file %j is written as %j', (path, written) => expect(asWindowsPath(path)).toBe(written))

test('CRLF that only git’s checkout gave a script is no finding', async () => {
  const folder = tempSkill({ 'kept.sh': '#!/bin/sh\r\necho 1\r\n', 'converted.sh': '#!/bin/sh\necho 潮\n' })
  const git = (...args) => execFileSync('git', args, { cwd: folder, env: { PATH: process.env.PATH }, stdio: 'ignore' })
  git('init')
  git('add', '.')
  rmSync(join(folder, 'converted.sh'))
  git('-c', 'core.autocrlf=true', 'checkout', 'converted.sh')
  expect(readFileSync(join(folder, 'converted.sh'), 'utf8')).toContain('\r\n')
  const { findings } = await check(folder)
  expect(findings.flatMap(({ rule, file }) => (rule === 'shebang-crlf' ? [file] : []))).toEqual(['kept.sh'])
})

test('a living process is ended with its tree, and a dead one’s id is left alone', () => {
  const calls = systemWith('taskkill')
  signalGroup({ pid: 12, exitCode: null, signalCode: null }, 'SIGKILL')
  signalGroup({ pid: 16, exitCode: 0, signalCode: null }, 'SIGKILL')
  expect(calls()).toEqual(['/pid 12 /t /f'])
})
