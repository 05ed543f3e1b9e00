import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { createSandbox, ROOT } from '../tests/support/sandbox.js'
import { alternate, bareLoop, finished, recordCall, timed } from './bare-loop.js'

const [CASES, SAMPLES] = [20, 3]
const ROUNDS = { fewest: Number(process.env.SKILLWALK_ROUNDS ?? 1), ms: 0 }
const SKILL = '---\nname: tides\ndescription: Tide times. Use when asked about tides.\n---\nLook the tide up.\n'
const [LOAD, MISS] = [[{ skill: 'tides' }, { say: 'At 10:42.' }], [{ say: 'No idea.' }]]
/** Of 20 cases, 17 always pass, two miss once and so need a third sample, and one always fails. */
const KINDS = ['Low water, flaky', 'Low water, flaky', 'Low water, missed', ...Array(CASES - 3).fill('Low water')]
const NEEDED = 2 * CASES + 2
const SCRIPTS = [
  { prompt: 'flaky', steps: ({ sample }) => (sample % SAMPLES === 0 ? MISS : LOAD) },
  { prompt: 'missed', steps: MISS },
  { prompt: 'Low water', steps: LOAD },
]

/** With an expectation on the reply, no attempt ends at the load. Each is then the same work as a bare call. */
function writeSkill(sandbox, kinds) {
  const cases = kinds.map((kind, index) => ({
    request: `${kind} ${index}?`,
    should_trigger: true,
    contains: ['10:42'],
  }))
  return sandbox.writeSkill('tides', { 'SKILL.md': SKILL, 'cases.yaml': JSON.stringify(cases) })
}

/** Each attempt asked the model as often as a bare call, but for the four that missed, which asked at least once. */
function isFair({ ours, bare }) {
  const each = bare / (CASES * SAMPLES)
  return ours <= each * NEEDED && ours >= each * (NEEDED - 4) + 4
}

/** The milliseconds of each round: the whole of `skillwalk run` with its defaults, and a bare loop of every sample's call. */
export async function measureStopping(agent) {
  const sandbox = await createSandbox({ scripts: SCRIPTS, agents: [agent] })
  const run = (folder, flags, status) => {
    const args = [join(ROOT, 'bin/skillwalk.js'), 'run', folder, '--agent', agent, ...flags]
    return finished(process.execPath, args, { env: sandbox.env, status })
  }
  try {
    const recorded = await recordCall(sandbox, agent, () => run(writeSkill(sandbox, ['Low water']), ['--samples', '1']))
    const folder = writeSkill(sandbox, KINDS)
    const sides = {
      async ours() {
        // Each round is a first sampling, as in CI.
        rmSync(sandbox.data, { recursive: true })
        let stdout
        const command = await timed(async () => ({ stdout } = await run(folder, [], 1)))
        const saved = `saved ${CASES * SAMPLES - NEEDED} of ${CASES * SAMPLES} attempts`
        if (!stdout.includes('19 passed, 1 failed') || !stdout.includes(saved))
          throw new Error(`Other results: ${stdout}`)
        return { command }
      },
      bare: () => bareLoop(recorded, CASES * SAMPLES),
    }
    return await alternate(sandbox, sides, ROUNDS, isFair)
  } finally {
    sandbox.remove()
  }
}
