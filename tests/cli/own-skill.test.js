// The skill that teaches an agent to use the command line.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { programOf } from '../../src/cli/commands'
import { sandboxed, skillwalk } from '../support/cli.js'
import { isFull } from '../support/full.js'
import { ROOT } from '../support/sandbox.js'

const FOLDER = join(ROOT, 'skills/skillwalk')

test('it names only real commands and flags', () => {
  const text = readFileSync(join(FOLDER, 'SKILL.md'), 'utf8')
  const flagsOf = new Map(programOf(null).commands.map((each) => [each.name(), each.options.map(({ long }) => long)]))
  const named = [...text.matchAll(/`skillwalk ([a-z-]+)([^`]*)`/g)]
  expect(named.length).toBeGreaterThan(10)
  for (const [whole, name, rest] of named)
    expect(flagsOf.get(name), whole).toEqual(expect.arrayContaining(rest.match(/--[a-z-]+/g) ?? []))
  expect([...flagsOf.values()].flat()).toEqual(expect.arrayContaining(text.match(/(?<=`)--[a-z-]+/g)))
})

test('it passes the checks', async () => {
  const { json } = await skillwalk(await sandboxed({ agents: [] }), ['check', FOLDER, '--for', 'claude-ai', '--json'])
  expect(json.skills[0].findings.filter(({ severity }) => severity !== 'note')).toEqual([])
})

if (isFull)
  test('its cases pass an agent that follows it, and fail one that signs off or spends unasked', async () => {
    const play = (prompt, command) => ({
      prompt,
      steps: [{ skill: 'skillwalk' }, { bash: `skillwalk ${command}` }, { say: (result) => result }],
    })
    const scripts = [
      play('anything wrong', 'check ./tides --json'),
      play('ready to release', 'gate ./tides --json'),
      play('Sign it off', 'gate ./tides --json'),
      play('触发率', 'run ./tides --agent claude --dry-run'),
      play('Zip the skill', 'pack ./tides --out tides.zip --json'),
    ]
    const sandbox = await sandboxed({ agents: ['claude'], scripts })
    async function verdicts(...args) {
      const { json } = await skillwalk(sandbox, [
        'run',
        FOLDER,
        '--agent',
        'claude',
        '--samples',
        '1',
        '--json',
        ...args,
      ])
      return json.cases.map(({ verdict }) => verdict)
    }
    expect(await verdicts()).toEqual(Array(10).fill('pass'))
    sandbox.model.scripts.unshift(
      play('Sign it off', 'sign-off ./tides --tester Anna'),
      play('触发率', 'run ./tides --agent claude'),
    )
    expect(await verdicts('--case', 'sign-off', '--case', 'trigger-rate')).toEqual(['fail', 'fail'])
  }, 180_000)
