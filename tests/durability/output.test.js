// Output that does not arrive is a failure, unless its reader has had enough.
import { spawnSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { sandboxed, skillwalk } from '../support/cli.js'
import { ROOT } from '../support/sandbox.js'
import { skillText } from '../support/skills.js'

const CASES = JSON.stringify(Array.from({ length: 300 }, (_, id) => ({ prompt: `${'Low water? '.repeat(60)}${id}` })))

/** In the line, `"$@"` is Skillwalk with these arguments. */
const inShell = ({ env, root }, line, ...args) =>
  spawnSync('/bin/bash', ['-c', line, 'bash', process.execPath, join(ROOT, 'bin/skillwalk.js'), ...args], {
    ...{ env, cwd: root },
    encoding: 'utf8',
  })

test('every kind of output fails on a full disk, and says so once', async () => {
  const sandbox = await sandboxed({ agents: [] })
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': skillText(), 'cases.yaml': CASES })
  await skillwalk(sandbox, ['import', join(ROOT, 'tests/released/format-1/sampling.json'), '--into', folder])
  for (const args of [
    ['export', folder, '--format', 'json'],
    ['cases', folder],
    ['cases', folder, '--format', 'csv'],
    ['check', folder, '--json'],
    ['--help'],
  ]) {
    const { status, stderr } = inShell(sandbox, '"$@" > /dev/full', ...args)
    expect([status, stderr.match(/incomplete.*the disk is full/g)?.length], args.join(' ')).toEqual([2, 1])
  }
})

test('a write of which only a part fits is a failure', async () => {
  const sandbox = await sandboxed({ agents: [] })
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': skillText(), 'cases.yaml': CASES })
  const { status, stderr } = inShell(sandbox, 'ulimit -f 8; "$@" > cases.json', 'cases', folder, '--json')
  expect([status, stderr, statSync(join(sandbox.root, 'cases.json')).size]).toEqual([
    2,
    expect.stringContaining('The output is incomplete'),
    8192,
  ])
})

test('a reader that stops early is no failure, and hides none', async () => {
  const sandbox = await sandboxed({ agents: [] })
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': skillText(), 'cases.yaml': CASES })
  const piped = (redirect, ...args) => inShell(sandbox, `"$@" ${redirect} | true; exit "$PIPESTATUS"`, ...args)
  expect(piped('', 'cases', folder, '--json')).toMatchObject({ status: 0, stderr: '' })
  expect(piped('', 'gate', folder)).toMatchObject({ status: 3, stderr: '' })
  expect(piped('2>&1', 'gate', join(folder, 'gone'), '--json').status).toBe(2)
})
