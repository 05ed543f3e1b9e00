import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { createSandbox, ROOT } from '../tests/support/sandbox.js'
import { median } from './statistics.js'

const BYTES = 24 * 2 ** 20
const ROUNDS = 3
const LINES = { ASCII: 'Low water is at 10:42 today.\n', Chinese: '今天的低潮时间是\n上午10点42分，' }
/** It wraps, and comes last, so that every way of reading is tried on all of the file. */
const [ENDING, WANTED] = ['潮汐\n表', '潮汐表']
const SKILL = '---\nname: tides\ndescription: Tide times. Use when asked about tides.\n---\nLook the tide up.\n'
const STEPS = [{ skill: 'tides' }, { bash: 'node {skill}/scripts/write.js' }, { say: 'Made.' }]
const REPORT_PEAK =
  'data:text/javascript,process.on("exit", () => process.stderr.write("peak " + process.resourceUsage().maxRSS))'

/** In megabytes, of a whole `skillwalk run` that has to pass. */
async function peakOf(line, expected) {
  const sandbox = await createSandbox({ scripts: [{ prompt: 'Write', steps: STEPS }] })
  const lines = Math.floor(BYTES / Buffer.byteLength(line))
  const folder = sandbox.writeSkill('tides', {
    'SKILL.md': SKILL,
    'scripts/write.js': `require('fs').writeFileSync('big.txt', ${JSON.stringify(line)}.repeat(${lines}) + ${JSON.stringify(ENDING)})`,
    'cases.yaml': JSON.stringify([{ prompt: 'Write it.', should_trigger: true, ...expected }]),
  })
  const args = [
    '--import',
    REPORT_PEAK,
    join(ROOT, 'bin/skillwalk.js'),
    'run',
    folder,
    '--agent',
    'claude',
    '--samples',
    '1',
  ]
  const { stderr } = await promisify(execFile)(process.execPath, args, { env: sandbox.env }).finally(sandbox.remove)
  return Number(/peak (\d+)$/.exec(stderr)[1]) / 1024
}

/** The peak memory of a run whose agent writes a large file, with `file_contains` on it and without. */
export async function measureFileSearch() {
  const figures = []
  for (const [name, line] of Object.entries(LINES)) {
    const [without, withIt] = [[], []]
    for (let round = 0; round < ROUNDS; round++) {
      without.push(await peakOf(line, { contains: 'Made' }))
      withIt.push(await peakOf(line, { file_contains: { 'big.txt': WANTED } }))
    }
    figures.push({ name, without: median(without), withIt: median(withIt) })
  }
  return figures
}
