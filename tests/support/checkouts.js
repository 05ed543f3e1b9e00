// One skill, as git checks it out on Linux and on Windows.
import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { writeFiles } from './sandbox.js'

export const FILES = {
  'SKILL.md':
    '---\nname: tides\ndescription: Tide times. Use when asked about tides.\n---\nRun `node scripts/tide.js`.\n',
  'agents/openai.yaml': 'policy:\n  allow_implicit_invocation: true\n',
  'scripts/tide.js': "#!/usr/bin/env node\nconsole.log('低潮 16:05')\n",
  'scripts.md': 'It sorts after the folder of that name, though a dot is below a slash.\n',
  'tests/ports.csv': 'port,low\n青岛,16:05\n',
  'cases.yaml': [
    '- { id: low, prompt: 青岛 low water?, should_trigger: true, fixtures: [tests/ports.csv] }',
    '- { id: moon, prompt: How far is the moon?, should_trigger: false }\n',
  ].join('\n'),
  'skillwalk.yaml': 'gate: { reviews: false }\n',
}

export const SCRIPTS = [{ prompt: 'low water', steps: [{ skill: 'tides' }, { say: '16:05' }] }]

export function checkOut(folder, { crlf, executable }, more = {}) {
  const files = Object.entries({ ...FILES, ...more })
  writeFiles(
    folder,
    Object.fromEntries(files.map(([path, text]) => [path, crlf ? text.replaceAll('\n', '\r\n') : text])),
  )
  chmodSync(join(folder, 'scripts/tide.js'), executable ? 0o755 : 0o644)
  return folder
}

export const ON_LINUX = { crlf: false, executable: true }
export const ON_WINDOWS = { crlf: true, executable: false }
