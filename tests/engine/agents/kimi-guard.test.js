// The hook that decides on Kimi Code's headless calls, run as Kimi Code runs it.
import { spawnSync } from 'node:child_process'
import { mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { guardFor } from '../../../src/engine/agents/kimi/guard'
import { isFull } from '../../support/full.js'
import { writeFiles } from '../../support/sandbox.js'
import { tempFolder } from '../../support/skills.js'

function guarded({ config = '', ...wanted } = {}) {
  const scratch = writeFiles(tempFolder(), { 'home/config.toml': config, 'workspace/.agents/skills/tides/a.py': '' })
  const [workspace, folder] = ['workspace', 'workspace/.agents/skills/tides'].map((path) => join(scratch, path))
  mkdirSync(join(scratch, 'kimi'))
  symlinkSync(join(scratch, 'home'), join(workspace, 'out'), 'junction')
  const skill = { scratch, workspace, folder, scripts: [join(folder, 'a.py')] }
  const { hook, env } = guardFor({ env: { KIMI_CODE_HOME: join(scratch, 'home') } }, wanted, { skill }, [])
  function allows(tool_name, tool_input) {
    if (!new RegExp(hook.matcher ?? '').test(tool_name)) return true
    const input = JSON.stringify({ tool_name, tool_input }).replaceAll('{skill}', '.agents/skills/tides')
    return spawnSync(hook.command, { shell: true, env, input }).status !== 2
  }
  return { allows, env }
}

const SCRIPT = 'python3 {skill}/a.py'
const CALLS = [
  [true, 'Bash', { command: `cd {skill} && python3 a.py --title "潮汐 (a; b)" '$5' 2>&1` }],
  [false, 'Bash', { command: `${SCRIPT}; touch x` }],
  [false, 'Bash', { command: `${SCRIPT} "$(touch x)"` }],
  [false, 'Bash', { command: 'ls > out/x' }],
  [false, 'Write', { path: 'out/x' }],
  [false, 'Read', { path: '../home/config.toml' }],
  [true, 'Bash', { command: `${SCRIPT} > 结果.txt 2>/dev/null` }],
  [true, 'Bash', { command: 'python3 a.py', cwd: '{skill}' }],
  ...[`${SCRIPT}\ntouch x`, `${SCRIPT} & touch x`, `${SCRIPT} | sh`, `${SCRIPT} \`touch x\``, `${SCRIPT}x`]
    .concat(['ls <(touch x)', "ls # '\ntouch x\n'", 'ls "open', 'ls > /x', 'ls > "x"', 'cd .. && ls > x', 'cd; ls > x'])
    .concat(['cd ~root && ls > x', 'X=1 ls', `ls ${'2>a '.repeat(200)}$X`])
    .map((command) => [false, 'Bash', { command }]),
  [false, 'Bash', { command: 'ls', cwd: '..' }],
  [false, 'Bash', {}],
  [true, 'Write', { path: 'new/folder/x' }],
  [false, 'Edit', { path: '~/x' }],
  [true, 'Grep', { pattern: 'x' }],
  [false, 'Glob', { pattern: '*', path: '/' }],
  [false, 'FetchURL', { url: 'http://127.0.0.1/' }],
  [false, 'NewTool', {}],
  [true, 'mcp__harbour__depth', {}],
]

test.each(isFull ? CALLS : CALLS.slice(0, 6))('allowed is %s for %s %j', (isAllowed, tool, input) => {
  expect(guarded().allows(tool, input)).toBe(isAllowed)
})

test('the user’s rules hold even where any command is allowed', () => {
  const config = '[permission]\ndeny = [{ pattern = "Bash(rm *)" }]\nask = { tool = "mcp__*__send" }'
  const { allows } = guarded({ config, allowsCommands: true })
  const commands = ['touch $X', 'ls && rm -r a/b'].map((command) => allows('Bash', { command }))
  expect([...commands, allows('mcp__mail__send', {})]).toEqual([true, false, false])
})

test('a guard that cannot run refuses the call', () => {
  const { allows, env } = guarded()
  rmSync(env.SKILLWALK_GUARD)
  expect(allows('Bash', { command: 'ls' })).toBe(false)
})
