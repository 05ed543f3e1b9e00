import { once } from 'node:events'
import { chmodSync, existsSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { checkRequirements } from '../../../src/engine/requirements'
import { checkAddresses } from '../../../src/engine/requirements/addresses'
import { withBody, withFields } from '../../support/rule-table.js'
import { DUMMY_KEY } from '../../support/agents/common.js'
import { scriptedSkill } from '../../support/scripts.js'

const brief = (results) => results.map(({ status, name, range }) => `${status} ${name} ${range}`.trim())

test('what a skill declares is compared with this machine, and variables by presence only', async () => {
  const fields =
    'dependencies:\n  - node >= 18\n  - python>=4\n  - no-such-tool\n  - ls >= 1\nenv: [ANTHROPIC_AUTH_TOKEN, TIDE_KEY]\nallowed-tools: mcp__harbour__tides'
  const files = {
    'requirements.txt': '# ours\npytest>=7,!=6.0\nPluggy==0.1\nno_such',
    'package.json': '{"dependencies":{"left-pad":"^1"}}',
  }
  const { subject, sandbox, conditions } = await scriptedSkill(withFields(fields, files), { venv: true })
  const results = await checkRequirements(subject, sandbox.env, conditions.access)
  expect(brief(results)).toEqual([
    ...['met node >= 18', 'missing python >=4', 'missing no-such-tool', 'unknown ls >= 1'],
    ...['met ANTHROPIC_AUTH_TOKEN', 'missing TIDE_KEY', 'unknown harbour', 'missing left-pad ^1'],
    ...['met pytest >=7,!=6.0', 'missing Pluggy ==0.1', 'missing no_such'],
  ])
  expect(JSON.stringify(results)).not.toContain(DUMMY_KEY)
})

test('the virtual environment of a folder that is not trusted is not run', async () => {
  const { subject, sandbox, folder } = await scriptedSkill({
    'requirements.txt': 'pytest',
    '.venv/bin/python': '#!/bin/sh\ntouch "$0.ran"',
  })
  chmodSync(join(folder, '.venv/bin/python'), 0o755)
  expect(brief(await checkRequirements(subject, sandbox.env, null))).toEqual(['unknown pytest'])
  expect(existsSync(join(folder, '.venv/bin/python.ran'))).toBe(false)
})

test('addresses are contacted only on request, and without a login written into them', async () => {
  const seen = []
  const server = createServer((request, response) => {
    seen.push(`${request.method} ${request.headers.authorization}`)
    response.writeHead(request.url === '/gone' ? 404 : 200).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close())
  const host = `127.0.0.1:${server.address().port}`
  const { subject } = await scriptedSkill(
    withBody(`见 http://${host}/ok。http://a:b@${host}/gone, rtsp://${host}/cam ${host} http://<host>/x`),
  )
  expect(seen).toEqual([])
  expect(brief(await checkAddresses(subject))).toEqual([
    `met http://${host}/ok`,
    `missing http://${host}/gone`,
    `met rtsp://${host}/cam`,
    `met ${host}`,
  ])
  expect(seen).toEqual(['HEAD undefined', 'HEAD undefined'])
})

test('a version is read as typed, with Chinese punctuation too', async () => {
  const fields =
    'dependencies:\n  - node: 0.10\n  - node ≥ 18\n  - ls（可选）\n  - { name: gone, required: false }\nenv: ~'
  const { subject, sandbox } = await scriptedSkill(withFields(fields))
  const results = await checkRequirements(subject, sandbox.env, true)
  expect(brief(results)).toEqual(['missing node 0.10', 'met node >= 18', 'met ls', 'missing gone'])
  expect(results.map(({ optional }) => optional)).toEqual([false, false, true, true])
})
