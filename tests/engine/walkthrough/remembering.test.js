// Remembered permissions, on the real CLIs.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { abilitiesOf } from '../../../src/domain/model/agent'
import { eventsOf, phaseOf } from '../../../src/domain/model/evidence'
import { offersIn } from '../../../src/domain/results/offers'
import { makeRecord } from '../../../src/engine/records'
import { onDiskOf } from '../../../src/engine/records/source'
import { openEngine } from '../../support/engine.js'
import { isFull } from '../../support/full.js'
import { AGENT_IDS } from '../../support/sandbox.js'
import { hashConfiguration } from '../agents/fixtures.js'

const RESTS = { first: '--port dover', second: '--port "Gull Cove"', compound: '--port dover && node -e 0' }

/** By default it runs commands without asking. */
function askInOpenCode({ home }) {
  const path = join(home, '.config/opencode/opencode.json')
  if (!existsSync(path)) return
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), permission: { bash: 'ask' } }))
}

test.each(isFull ? AGENT_IDS : ['claude'])(
  '%s asks again only for what is not remembered',
  { timeout: 200_000 },
  async (agent) => {
    const { api, attempt, run, walk, sandbox, engine, phase, shows, allowUntil } = await openEngine({
      agents: [agent],
      before: askInOpenCode,
      files: { 'scripts/tides.js': 'console.log("high water", process.argv[3])' },
      cases: Object.keys(RESTS).map((id) => ({ id, prompt: `The ${id} tide?`, should_trigger: true })),
      scripts: Object.entries(RESTS).map(([id, rest]) => ({
        prompt: `The ${id} tide?`,
        steps: [
          { skill: 'tides' },
          { bash: `node {skill}/scripts/tides.js ${rest}`, escalate: true },
          { say: 'Done.' },
        ],
      })),
    })
    const hashes = hashConfiguration(sandbox.home)
    const seen = (type) => eventsOf(attempt().evidence, type)
    await walk(agent)
    if (agent === 'gemini') {
      // Its first question stays on the screen, so the second is known by its own words.
      await allowUntil(() => seen('permission-answered').length > 0)
      await shows('Allow execution of')
    }
    await allowUntil(() => phaseOf(attempt().evidence) === 'idle')
    const offers = offersIn(attempt().evidence, run().plan.remembered)
    const script = offers.at(-1)
    expect(script).toEqual({ kind: 'script', value: expect.stringMatching(/^node <workspace>\S+tides\.js$/) })
    expect(run().plan.remembered).toBeUndefined()
    await expect(api.rememberPermissions([{ kind: 'script', value: 'node' }])).rejects.toThrow(/not allowed that/)
    await api.rememberPermissions(offers)

    await api.runCase('second')
    await phase('idle')
    expect(seen('permission-asked')).toEqual([])
    expect(seen('tool-result').at(-1).output).toContain('high water Gull Cove')

    if (isFull) {
      await api.runCase('compound')
      await phase('waiting')
      expect(seen('permission-asked')[0].grant?.kind).toBe(
        abilitiesOf(agent).grants === 'simple' ? undefined : 'command',
      )
    }

    await api.withdrawPermission(script)
    await api.runCase('second')
    await phase('waiting')
    expect(seen('permission-asked')[0].grant).toEqual(script)
    await api.finishWalkthrough()
    expect(hashConfiguration(sandbox.home)).toEqual(hashes)

    const onDisk = onDiskOf(await engine.gather(), engine.bench.skill.inspection)
    for (const format of agent === 'claude' ? ['html', 'md', 'csv', 'junit', 'checklist', 'json'] : []) {
      const record = await makeRecord(engine.db, { ...onDisk, extent: 'release', format, masksFor: sandbox.env })
      expect(String(record), format).toMatch(format === 'json' ? /"withdrawnAt":"2/ : /any arguments.*withdrawn/)
    }
  },
)
