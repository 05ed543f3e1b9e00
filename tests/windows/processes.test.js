// These run only on Windows, or under Wine.
import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createPlace, removePlace } from '../../src/engine/attempts/workspace'
import { inShell, runLimited } from '../../src/engine/process/limited'
import { isRunning } from '../../src/engine/process/processes'
import { Terminal } from '../../src/engine/process/terminal'
import { sandboxed } from '../support/cli.js'
import { until } from '../support/engine.js'
import { writeFiles } from '../support/sandbox.js'
import { AWKWARD_ARGUMENTS } from '../support/windows.js'

/** It starts a child with a console of its own, as agents do, notes what it was given, and stays. */
const PROGRAM = `
const child = require('child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 90000)'], { detached: true, stdio: 'ignore' })
require('fs').writeFileSync('noting', JSON.stringify({ args: process.argv.slice(2), pids: [process.pid, child.pid] }))
require('fs').renameSync('noting', 'noted')
setTimeout(() => {}, 90000)`

async function withProgram() {
  const { root, env } = await sandboxed({ agents: [] })
  const cwd = writeFiles(join(root, '我的 程序'), { 'a.cjs': PROGRAM })
  const noted = () =>
    until(() => existsSync(join(cwd, 'noted')) && JSON.parse(readFileSync(join(cwd, 'noted'), 'utf8')))
  return { command: { cwd, env, tag: 'a' }, script: join(cwd, 'a.cjs'), noted }
}

test('a program in a terminal gets its arguments as they are, and ends with all that it started', async () => {
  const { command, script, noted } = await withProgram()
  const screen = { size: { cols: 80, rows: 24 }, show: async () => undefined }
  const terminal = new Terminal(
    'a',
    { ...command, program: process.execPath, args: [script, ...AWKWARD_ARGUMENTS] },
    screen,
  )
  const { args, pids } = await noted()
  await terminal.end()
  expect(args).toEqual(AWKWARD_ARGUMENTS)
  await until(() => !pids.some(isRunning))
})

test('a line for the shell keeps its quotes, and is stopped with all that it started', async () => {
  const { command, script, noted } = await withProgram()
  const abort = new AbortController()
  const argv = inShell(`"${process.execPath}" "${script}" "low & water"`)
  const ran = runLimited({ ...command, argv, seconds: 80, signal: abort.signal })
  const { args, pids } = await noted()
  abort.abort()
  await expect(ran).rejects.toThrow('aborted')
  expect(args).toEqual(['low & water'])
  await until(() => !pids.some(isRunning))
})

// Wine has no such rights, and lists none.
test('a workspace is open to one user at most', async () => {
  const place = await createPlace()
  const rights = execFileSync('icacls', [place.workspace], { encoding: 'latin1' }).match(/:\(/g) ?? []
  await removePlace(place)
  expect(rights.length).toBeLessThanOrEqual(1)
})
