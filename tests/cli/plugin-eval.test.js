import { execa } from 'execa'
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { sandboxed, skillwalk } from '../support/cli.js'
import { isFull } from '../support/full.js'
import { skillText } from '../support/skills.js'

const LOAD = { skill: 'tides' }
const READ = { read: '{skill}/SKILL.md' }
const WRITE = { write: 'out.md', content: 'Tides' }
const REPLY = { say: 'High water is at 10:42 (GMT).' }
/** By id: what the case asks, what the model does, and the verdict. */
const CASES = {
  met: [
    { contains: '(gmt)', matches: '\\d+:\\d+', not_contains: 'moon', tool_used: 'Read', tool_not_used: 'Grep' },
    [LOAD, READ, REPLY],
    'pass',
  ],
  quiet: [{ should_trigger: false }, [REPLY], 'pass'],
  lucky: [{ contains: '10:42' }, [REPLY], 'fail'],
  eager: [{ should_trigger: false }, [LOAD, REPLY], 'fail'],
  ...(isFull && {
    missed: [{}, [REPLY], 'fail'],
    lacking: [{ contains: '10.42' }, [LOAD, REPLY], 'fail'],
    banned: [{ not_matches: '/high/i' }, [LOAD, REPLY], 'fail'],
    unread: [{ tool_used: 'Read' }, [LOAD, REPLY], 'fail'],
    made: [{ file_exists: 'out.md', tool_order: ['Read', 'Write'] }, [LOAD, READ, WRITE, REPLY], 'pass'],
    muddled: [{ tool_order: ['Read', 'Write'] }, [LOAD, WRITE, READ, REPLY], 'fail'],
    unmade: [{ file_exists: 'out.md' }, [LOAD, REPLY], 'fail'],
  }),
}
const each = (pick) => Object.entries(CASES).map(([id, row]) => pick(id, ...row))

test('`claude plugin eval` runs the folders that are written out, and reaches the same verdicts', async () => {
  const sandbox = await sandboxed({ scripts: each((id, _, steps) => ({ prompt: `Tell me ${id}`, steps })) })
  const cases = each((id, asked) => ({ id, prompt: `Tell me ${id}`, ...asked }))
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': skillText(), 'cases.yaml': JSON.stringify(cases) })
  const wanted = Object.fromEntries(each((id, _, __, verdict) => [id, verdict]))

  const ours = await skillwalk(sandbox, ['run', folder, '--agent', 'claude', '--samples', '1', '--json'])
  expect(Object.fromEntries(ours.json.cases.map(({ id, verdict }) => [id, verdict]))).toEqual(wanted)

  expect((await skillwalk(sandbox, ['cases', folder, '--format', 'plugin-eval'])).status).toBe(0)
  const flags = ['--trust-plugin', '--no-publish', '--runs', '1', '-j', '2', '--allow-tools', 'Write']
  const options = { cwd: folder, env: sandbox.env, extendEnv: false, stdin: 'ignore', reject: false }
  const theirs = await execa(join(sandbox.bin, 'claude'), ['plugin', 'eval', folder, ...flags], options)
  const [path] = globSync(join(folder, 'evals/results/*/aggregate-result.json'))
  const scored = JSON.parse(readFileSync(path, 'utf8')).cases
  const verdicts = scored.map(({ name, arms }) => [name, arms.with[0].error ?? (arms.with[0].passed ? 'pass' : 'fail')])
  expect(Object.fromEntries(verdicts)).toEqual(wanted)
  expect([ours.status, theirs.exitCode]).toEqual([1, 1])
})
