import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readCases } from '../../src/engine/cases'
import { sandboxed, skillwalk } from '../support/cli.js'
import { ROOT, writeFiles } from '../support/sandbox.js'
import { skillText } from '../support/skills.js'

const TOKEN = 'k9Xq2LmP7vRt4ZsW8bNc'

test('a real server is recorded only with consent, masked, and without losing an edit', async () => {
  const sandbox = await sandboxed({ agents: [] })
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': skillText(), 'cases.yaml': '- prompt: Go.\n' })
  const [log, mcp] = ['real.log', 'mcp.json'].map((name) => join(sandbox.root, name))
  const tracker = {
    ...{ command: process.execPath, args: [join(ROOT, 'tests/engine/mocks/real-server.js')] },
    env: { LOG: log, TRACKER_TOKEN: TOKEN },
  }
  const broken = { command: process.execPath, args: ['-e', 'console.error("No login.")'] }
  writeFiles(sandbox.root, { 'mcp.json': JSON.stringify({ mcpServers: { tracker, broken } }) })
  const record = (server, ...more) => skillwalk(sandbox, ['mock', folder, '--mcp', mcp, '--server', server, ...more])
  const search = (query) => ['--call', `search {"query": "${query}"}`]
  const path = join(folder, 'evals/mocks/tracker/search.md')

  expect(await record('tracker', ...search('tide'))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--yes'),
  })
  expect(existsSync(log)).toBe(false)

  expect((await record('tracker', ...search('tide'), '--yes')).status).toBe(0)
  expect(readFileSync(path, 'utf8')).toContain('潮汐 tide')
  expect(readFileSync(path, 'utf8')).not.toContain(TOKEN)
  const edited = readFileSync(path, 'utf8').replace('潮汐 tide', 'Edited').replace('responses:', '# Mine\nresponses:')
  writeFileSync(path, edited)

  const { json } = await record('tracker', ...search('tide'), ...search('gone'), '--yes', '--json')
  expect(json.files.map(({ change }) => change)).toEqual(['kept', 'added', 'kept'])
  expect(readFileSync(path, 'utf8').startsWith(edited.replace(/---\n$/, ''))).toBe(true)
  expect(readFileSync(path, 'utf8')).toMatch(/No such project\.\s+error: true/)
  expect(readFileSync(log, 'utf8')).not.toContain('wipe')
  expect(readCases(folder, 'tides')).toMatchObject({
    cases: [{ mocks: { names: ['tracker/search', 'tracker/wipe'] } }],
    problems: [],
  })

  expect(await record('broken', '--yes')).toMatchObject({ status: 2, stderr: expect.stringContaining('No login.') })
})
