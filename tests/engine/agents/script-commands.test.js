import { expect, test } from 'vitest'
import { allowed } from '../../../src/engine/agents/claude/isolation'
import { isScript, scriptCommands, windowsCommands } from '../../../src/engine/agents/script-commands'

function staged(workspace, separator, ...scripts) {
  const at = (path) => [workspace, ...`.claude/skills/${path}`.split('/')].join(separator)
  return { workspace, folder: at('tides'), scripts: scripts.map(at) }
}
const WORKSPACE = String.raw`C:\Temp\skillwalk-张 三\1-ab\workspace`
const FOLDER = String.raw`${WORKSPACE}\.claude\skills\tides`
const ON_WINDOWS = staged(WORKSPACE, '\\', 'tides/scripts/low.py', 'tides/scripts/low.ps1', 'moon/phase.cmd')
const rules = (allowsCommands) => allowed({ allowsCommands, mcpServers: {} }, ON_WINDOWS)

test.each([
  String.raw`py "${FOLDER}\scripts\low.py"`,
  String.raw`py -3 '${FOLDER}\scripts\low.py'`,
  `python "${FOLDER}/scripts/low.py"`,
  'py "C:/Temp/skillwalk-张 三/1-ab/workspace/.claude/skills/tides/scripts/low.py"',
  'python "/c/Temp/skillwalk-张 三/1-ab/workspace/.claude/skills/tides/scripts/low.py"',
  String.raw`python .claude\skills\tides\scripts\low.py`,
  String.raw`python .\scripts\low.py`,
  'py scripts/low.py',
  String.raw`${FOLDER}\scripts\low.ps1`,
  String.raw`.\scripts\low.ps1`,
  String.raw`powershell -NoProfile -ExecutionPolicy Bypass -File "${FOLDER}\scripts\low.ps1"`,
  String.raw`cmd /c .claude\skills\moon\phase.cmd`,
])('on Windows, Claude Code has a rule for %s in either shell', (command) => {
  expect(rules(false)).toEqual(expect.arrayContaining([`Bash(${command} *)`, `PowerShell(${command} *)`]))
})

test('every rule that runs something names a staged script, unless the tester allows any command', () => {
  const others = rules(false).filter((rule) => !/(low\.(py|ps1)|phase\.cmd)["']? \*\)$/.test(rule))
  expect(others.map((rule) => rule.replace(/^\w+\((.*) \*\)$/, '$1'))).toEqual([
    'Skill',
    ...'cd ls pwd cd ls pwd'.split(' '),
  ])
  expect(rules(true)).toEqual(expect.arrayContaining(['Bash', 'PowerShell']))
})

test('a batch file is a script, and no other system gets the commands of Windows', () => {
  const onLinux = staged('/tmp/workspace', '/', 'tides/scripts/low.py')
  expect([isScript('phase.cmd', false), windowsCommands(onLinux)]).toEqual([true, []])
  expect(scriptCommands(onLinux).filter((command) => command.startsWith('py '))).toEqual([])
})

test('under a folder whose name a rule cannot hold, a script still runs by its relative path', () => {
  const commands = scriptCommands(staged("/tmp/o'brien (work)/workspace", '/', 'tides/low.py', 'tides/a*.py'))
  expect(commands).toContain('python3 .claude/skills/tides/low.py')
  expect(commands.filter((command) => /[(*]/.test(command))).toEqual([])
})
