// However an agent is ended, it is asked first and has time to save a token. A shell script stands for any agent.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { sweepWorkspaces, workspaceParent } from '../../src/engine/attempts/workspace'
import { Guardian } from '../../src/engine/process/guardian'
import { startHeadless } from '../../src/engine/process/headless'
import { isRunning, TAG } from '../../src/engine/process/processes'
import { Terminal } from '../../src/engine/process/terminal'
import { until } from '../support/engine.js'
import { tempFolder } from '../support/skills.js'

/** Once asked, it takes a while to save, and then never exits. */
const AGENT = `trap 'trap "" TERM HUP; ls > asked; sleep 0.3; : > saved' TERM HUP; echo $$ > pid; while :; do sleep 0.05; done`

/** Under a launcher that goes at the first signal, as that of an npm package may. */
function commandIn(cwd, tag = `${process.pid}-${basename(cwd)}`) {
  const args = ['-c', 'sh -c "$0" > /dev/null 2>&1 & wait', AGENT]
  return { program: '/bin/sh', args, cwd, env: { PATH: '/usr/bin:/bin' }, tag }
}

function headless(command) {
  const guardian = new Guardian()
  onTestFinished(() => guardian.dismiss())
  const output = join(command.cwd, 'output')
  return { guardian, agent: startHeadless(command, { input: '', stdout: output, stderr: output }, guardian) }
}

/** Each starts the agent, and gives the function that ends it. */
const WAYS = {
  headless: (command) => headless(command).agent.end,
  live(command) {
    const terminal = new Terminal('id', command, { size: { cols: 80, rows: 24 }, show: () => Promise.resolve() })
    return () => terminal.end()
  },
  'by the guardian'(command) {
    const { guardian } = headless(command)
    // As when Skillwalk is killed.
    return () => guardian.shell.stdin.end()
  },
  async 'by the next launch'({ program, args, cwd, env }) {
    vi.stubEnv('TMPDIR', cwd)
    onTestFinished(() => vi.unstubAllEnvs())
    const dead = spawn('true')
    await once(dead, 'exit')
    const tag = `${dead.pid}-0123abcd`
    mkdirSync(join(workspaceParent(), tag))
    spawn(program, args, { cwd, env: { ...env, [TAG]: tag }, detached: true, stdio: 'ignore' })
    return sweepWorkspaces
  },
}

const pidIn = (cwd) => until(() => existsSync(join(cwd, 'pid')) && Number(readFileSync(join(cwd, 'pid'), 'utf8')))

describe.runIf(process.platform !== 'win32')('an agent that is ended', () => {
  test.each(Object.keys(WAYS))('%s saves its token first, and is then killed', async (way) => {
    const cwd = tempFolder()
    const end = await WAYS[way](commandIn(cwd))
    const pid = await pidIn(cwd)
    await end()
    await until(() => !isRunning(pid))
    expect(existsSync(join(cwd, 'saved'))).toBe(true)
  })

  test('is not even asked while it renews a login', async () => {
    const cwd = tempFolder()
    const loginLock = join(cwd, 'lock')
    mkdirSync(loginLock)
    const end = WAYS.headless({ ...commandIn(cwd), loginLock })
    await pidIn(cwd)
    const ended = end()
    setTimeout(() => rmSync(loginLock, { recursive: true }), 300)
    await ended
    expect(readFileSync(join(cwd, 'asked'), 'utf8')).not.toContain('lock')
  })
})
