import { join } from 'node:path'
import { createSandbox, ROOT, writeFiles } from '../tests/support/sandbox.js'
import { alternate, bareLoop, CONCURRENCY, finished, recordCall, timed } from './bare-loop.js'

const SKILLS = Number(process.env.SKILLWALK_SKILLS ?? 16)
const [CASES, SAMPLES] = [3, 3]
const ROUNDS = { fewest: 3, ms: 0 }

const nameOf = (index) => `tides-${String(index).padStart(4, '0')}`
const SCRIPTS = [
  { prompt: 'Low water', steps: (request) => [{ skill: /tides-\d+/.exec(request.prompt)[0] }, { say: 'At 10:42.' }] },
]

function writeLibrary({ root }, skills, cases) {
  const files = Array.from({ length: skills }, (_, index) => nameOf(index)).flatMap((name) => {
    const listed = Array.from({ length: cases }, (_, at) => ({
      request: `Low water ${at} at ${name}?`,
      should_trigger: true,
    }))
    return [
      [
        `${name}/SKILL.md`,
        `---\nname: ${name}\ndescription: Tide times. Use when asked about ${name}.\n---\nLook the tide up.\n`,
      ],
      [`${name}/cases.yaml`, JSON.stringify(listed)],
    ]
  })
  return writeFiles(join(root, `library-${skills}`), {
    ...Object.fromEntries(files),
    'skillwalk.yaml': 'gate: { reviews: false }',
  })
}

function commandIn({ env }, line, folder) {
  const [command, ...flags] = line.split(' ')
  return finished(process.execPath, [join(ROOT, 'bin/skillwalk.js'), command, folder, ...flags], { env })
}

const runLine = (agent, samples) =>
  `run --agent ${agent} --whole-turns --all-samples --concurrency ${CONCURRENCY} --samples ${samples}`

/** The milliseconds of each round: the whole of `skillwalk run` on a library, and a bare loop of as many calls. */
export async function measureLibraryRun(agent) {
  const sandbox = await createSandbox({ scripts: SCRIPTS, agents: [agent] })
  const library = writeLibrary(sandbox, SKILLS, CASES)
  const one = join(writeLibrary(sandbox, 1, 1), nameOf(0))
  const recorded = await recordCall(sandbox, agent, () => commandIn(sandbox, runLine(agent, 1), one))
  const attempts = SKILLS * CASES * SAMPLES
  const sides = {
    ours: async () => ({ command: await timed(() => commandIn(sandbox, runLine(agent, SAMPLES), library)) }),
    bare: () => bareLoop(recorded, attempts),
  }
  return { skills: SKILLS, attempts, rounds: await alternate(sandbox, sides, ROUNDS).finally(sandbox.remove) }
}

/** For each command, its milliseconds on a library and on one of ten times the skills. Each starts with no history. */
export async function measureLibraryGrowth() {
  const lines = [runLine('claude', 1), 'run --agent claude --needed --dry-run', 'gate', 'cases', 'export --format json']
  const sizes = [2 * SKILLS, 20 * SKILLS]
  const times = []
  for (const skills of sizes) {
    const sandbox = await createSandbox({ scripts: SCRIPTS, agents: ['claude'] })
    const library = writeLibrary(sandbox, skills, 1)
    const own = []
    for (const line of lines) own.push(await timed(() => commandIn(sandbox, line, library)))
    times.push(own)
    sandbox.remove()
  }
  const names = ['run', 'run --needed', 'gate', 'cases', 'export']
  return { sizes, commands: names.map((name, at) => ({ name, few: times[0][at], many: times[1][at] })) }
}
