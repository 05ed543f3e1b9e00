// The demo's agents come from the real npm, here with tiny packages from a registry on loopback.
import { spawnSync } from 'node:child_process'
import { existsSync, globSync, mkdirSync, readdirSync, readFileSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { fetchPinned } from '../../scripts/demo-agents/fetch.js'
import { startInstaller } from '../../scripts/demo-agents/installer.js'
import { pinsOf } from '../../scripts/demo-agents/pins.js'
import { explainIn } from '../../scripts/demo.js'
import { installer } from '../../src/engine/agents/installer'
import { KITS } from '../support/agents/index.js'
import { sandboxed } from '../support/cli.js'
import { openEngine, until } from '../support/engine.js'
import { isFull } from '../support/full.js'
import { modulesOf, versionOf } from '../support/installs.js'
import { PLATFORM_PACKAGE, startRegistry, VERSION } from '../support/registry.js'
import { AGENT_IDS, ROOT } from '../support/sandbox.js'
import { worded } from '../support/words.js'

const CLAUDE = KITS.claude.package
const cases = [{ prompt: 'Hello there', should_trigger: false }]

async function openDemo(programs) {
  const app = await openEngine({ agents: [], cases })
  const registry = await startRegistry(join(app.sandbox.root, 'npm'), programs)
  const cache = join(app.sandbox.root, '缓存 folder')
  const start = async (sandbox) => {
    const started = await startInstaller(sandbox, { ...registry, cache, explain: explainIn('en', cache) })
    onTestFinished(started.close)
    vi.stubEnv('SKILLWALK_INSTALLER', started.env.SKILLWALK_INSTALLER)
    return started
  }
  onTestFinished(registry.close)
  const cached = () => (existsSync(cache) ? readdirSync(cache) : [])
  return { ...app, ...registry, ...(await start(app.sandbox)), env: registry.env, cache, cached, start }
}

const refusalOf = (id) => installer.install(id).catch(({ problem }) => worded(problem))

test.each(AGENT_IDS)('the pins of %s are a part of the test install’s', (id) => {
  const { version, paths, files } = pinsOf(join(ROOT, 'tests/agents'), KITS[id].package)
  const { '': root, ...own } = JSON.parse(files['package-lock.json']).packages
  const whole = JSON.parse(readFileSync(join(ROOT, 'tests/agents/package-lock.json'), 'utf8')).packages
  expect([version, root.dependencies]).toEqual([versionOf(id), { [KITS[id].package]: versionOf(id) }])
  expect(whole).toMatchObject(own)
  // The lockfile has Reasonix's checksum only for Linux x64, as docs/setup.md says.
  const unchecked = Object.keys(own).filter((path) => !own[path].integrity)
  expect(unchecked.filter((path) => !/@reasonix\/cli-(?!linux-x64)/.test(path))).toEqual([])
  expect(AGENT_IDS.filter((each) => own[`node_modules/${KITS[each].package}`])).toEqual([id])
  // What npm itself chose for this system.
  expect(paths).toEqual(Object.keys(own).filter((path) => existsSync(join(modulesOf('newest'), '..', path))))
})

test('an agent is offered with no download, fetched for its first run, and kept for the next demo', async () => {
  const real = realpathSync(join(modulesOf('newest'), '.bin/claude'))
  const demo = await openDemo({ claude: `#!/bin/sh\nenv > "$TMPDIR/agent-env"\nexec '${real}' "$@"\n` })
  const { api, engine, faults, fetched, cache, sandbox } = demo
  const offered = AGENT_IDS.map((id) => ({ id, version: VERSION, path: null, problem: null }))
  expect(await api.findAgents()).toMatchObject(offered)
  expect(await api.checkAgent('claude')).toMatchObject(offered[0])
  expect([fetched, demo.cached()]).toEqual([[], []])

  const held = Promise.withResolvers()
  faults[CLAUDE] = held.promise
  const sampled = demo.sample('claude')
  await until(() => fetched.length > 0)
  expect(engine.state.installing).toEqual(['claude'])
  // No attempt has begun, so no attempt's clock runs.
  expect(engine.db.prepare('SELECT count(*) FROM attempts').pluck().get()).toBe(0)
  held.resolve()
  expect(await sampled).toMatchObject({ halts: [], samples: [{ agentVersion: versionOf('claude') }] })
  expect([fetched, engine.state.installing]).toEqual([[CLAUDE], []])

  const seen = globSync([`${cache}/*/node_modules/${CLAUDE}/script-env`, `${sandbox.tmp}/agent-env`])
  expect(seen).toHaveLength(2)
  for (const file of seen) expect(readFileSync(file, 'utf8')).not.toMatch(/the-users-own|npm\/user|SKILLWALK_INSTALLER/)

  const next = await sandboxed({ agents: [] })
  await demo.start(next)
  expect(Object.keys(await installer.offers())).toEqual(AGENT_IDS.slice(1))
  expect([existsSync(join(next.bin, 'claude')), fetched]).toEqual([true, [CLAUDE]])
})

test('a download that is cancelled, or lacks the agent’s program, leaves nothing and can be tried again', async () => {
  const { api, sample, faults, fetched, cached, sandbox } = await openDemo()
  faults[PLATFORM_PACKAGE] = new Promise(() => undefined)
  const sampled = sample('codex')
  await until(() => fetched.includes(PLATFORM_PACKAGE))
  api.cancelInstalling()
  const problem = { message: 'The download of Codex was cancelled.' }
  expect(await sampled).toMatchObject({ samples: [], halts: [{ problem }] })
  await until(() => cached().length === 0)

  faults[PLATFORM_PACKAGE] = 503
  expect(await refusalOf('codex')).toEqual({
    message: expect.stringContaining(PLATFORM_PACKAGE),
    remedy: expect.stringContaining('registry and proxy'),
  })
  expect([cached(), existsSync(join(sandbox.bin, 'codex'))]).toEqual([[], false])

  delete faults[PLATFORM_PACKAGE]
  await installer.install('codex')
  expect(await api.checkAgent('codex')).toMatchObject({ path: join(sandbox.bin, 'codex'), version: VERSION })
  expect(fetched).not.toContain('elsewhere')
})

if (isFull) {
  test.each([
    [404, /404/],
    ['altered', /integrity checksum failed/],
  ])('a registry that answers with %s is named as the cause', async (fault, cause) => {
    const { faults, cached } = await openDemo()
    faults[CLAUDE] = fault
    expect([(await refusalOf('claude')).message, cached()]).toEqual([expect.stringMatching(cause), []])
  })

  test('two runs share a download, which outlasts the one that is stopped', async () => {
    const { faults, fetched, cache } = await openDemo()
    const [held, abort] = [Promise.withResolvers(), new AbortController()]
    faults[KITS.gemini.package] = held.promise
    const waits = Promise.allSettled(
      [abort.signal, undefined, undefined].map((each) => installer.install('gemini', each)),
    )
    await until(() => fetched.length > 0)
    abort.abort()
    await sleep(100)
    held.resolve()
    expect((await waits).map(({ status }) => status)).toEqual(['rejected', 'fulfilled', 'fulfilled'])
    expect(fetched).toHaveLength(1)
    // Its install script is not among those that the project allows.
    expect(globSync(`${cache}/**/script-env`)).toEqual([])
  })

  test('two demos at once end with one install, and what a killed one left is removed', async () => {
    const { project, env, cache, cached, start } = await openDemo()
    const left = [spawnSync('true').pid, process.pid].map((pid) => `partial-${pid}-x`)
    for (const name of left) mkdirSync(join(cache, name), { recursive: true })
    await start(await sandboxed({ agents: [] }))
    const fetch = () => fetchPinned(pinsOf(project, CLAUDE), { cache, env, signal: new AbortController().signal })
    const [first, second] = await Promise.all([fetch(), fetch()])
    expect([second, cached().map((name) => join(cache, name))]).toEqual([first, [first, join(cache, left[1])]])
    expect(existsSync(join(first, 'node_modules/.bin/claude'))).toBe(true)
  })

  test('the end of the demo ends its download, and the app says why', async () => {
    const { faults, fetched, cached, close } = await openDemo()
    faults[CLAUDE] = new Promise(() => undefined)
    const refused = refusalOf('claude')
    await until(() => fetched.length > 0)
    await close()
    expect([cached(), (await refused).message]).toEqual([[], expect.stringContaining('stopped answering')])
  })
}
