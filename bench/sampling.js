import { join } from 'node:path'
import { createSandbox, ROOT } from '../tests/support/sandbox.js'
import { alternate, bareLoop, CONCURRENCY, finished, recordCall } from './bare-loop.js'

const ATTEMPTS = 20
/** A quick agent's rounds vary the most, so it gets more of them. */
const ROUNDS = { fewest: 7, ms: 240_000 }
const SKILL = '---\nname: tides\ndescription: Tide times. Use when asked about tides.\n---\nLook the tide up.\n'
const SCRIPTS = [{ prompt: 'Low water', steps: [{ skill: 'tides' }, { say: 'At 10:42.' }] }]

/** Reports the memory that is in use, after a collection, as each attempt is reported. */
const REPORT_MEMORY = `data:text/javascript,
const write = process.stderr.write.bind(process.stderr);
process.stderr.write = (line) => { gc(); return write(line + JSON.stringify(process.memoryUsage()) + "\\n") }`

async function benchOn(agent, cases = 1) {
  const sandbox = await createSandbox({ scripts: SCRIPTS, agents: [agent] })
  const listed = Array.from({ length: cases }, (_, index) => ({ request: `Low water ${index}?`, should_trigger: true }))
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': SKILL, 'cases.yaml': JSON.stringify(listed) })
  const flags = `--agent ${agent} --whole-turns --all-samples --concurrency ${CONCURRENCY} --samples`.split(' ')
  const run = (samples, nodeArgs = []) =>
    finished(process.execPath, [...nodeArgs, join(ROOT, 'bin/skillwalk.js'), 'run', folder, ...flags, `${samples}`], {
      env: sandbox.env,
    })
  return { sandbox, run }
}

/** The milliseconds of each round: `skillwalk run` from its first words and from its start, and the bare loop. */
export async function measureSampling(agent) {
  const bench = await benchOn(agent)
  const recorded = await recordCall(bench.sandbox, agent, () => bench.run(1))
  const sides = {
    async ours() {
      const startedAt = performance.now()
      // Its first words announce the attempts. The database, the listing check and the report all come after them.
      const { spokeAt } = await bench.run(ATTEMPTS)
      return { sampling: performance.now() - spokeAt, command: performance.now() - startedAt }
    },
    bare: () => bareLoop(recorded, ATTEMPTS),
  }
  return alternate(bench.sandbox, sides, ROUNDS).finally(bench.sandbox.remove)
}

/** In megabytes, at the 100th attempt and at the 500th. */
export async function measureMemory() {
  const { sandbox, run } = await benchOn('claude', 5)
  const lines = (await run(100, ['--expose-gc', '--import', REPORT_MEMORY])).stderr.split('\n')
  sandbox.remove()
  const readings = lines.filter((line) => line.startsWith('{')).map((line) => JSON.parse(line))
  return [100, 500].map((attempt) => ({
    heap: readings[attempt].heapUsed / 2 ** 20,
    resident: readings[attempt].rss / 2 ** 20,
  }))
}
