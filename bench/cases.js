import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { launchDesktop } from '../tests/support/apps.js'
import { createSandbox, ROOT } from '../tests/support/sandbox.js'
import { median } from './statistics.js'

const COUNT = 5000
const ROUNDS = 9
const SKILL = '---\nname: tides\ndescription: Tide times. Use when asked about tides.\n---\nLook the tide up.\n'
const CASES = Array.from({ length: COUNT }, (_, id) => ({
  id,
  prompt: `When is low water at port ${id}? 明天几点退潮？`,
  should_trigger: id % 2 === 0,
}))
const items = (wanted) =>
  CASES.flatMap(({ prompt, should_trigger }) => (should_trigger === wanted ? `- [ ] ${prompt}\n` : [])).join('')

const FILES = {
  'manual_cases.md': `## Should trigger\n${items(true)}## Should not trigger\n${items(false)}`,
  'cases.yaml': CASES.map(
    ({ id, prompt, should_trigger }) =>
      `- id: ${id}\n  prompt: ${prompt}\n  should_trigger: ${should_trigger}\n  contains: [GMT]\n`,
  ).join(''),
  'evals/evals.json': JSON.stringify(
    { evals: CASES.map((each) => ({ ...each, assertions: ['Names the zone'] })) },
    null,
    2,
  ),
  'evals/prompts.csv': `id,prompt,should_trigger\n${CASES.map((each) => `${Object.values(each)}\n`).join('')}`,
}

/** By file: the whole of `skillwalk cases --json`, and the same command on a skill with no cases, which is its start. */
export async function measureReading() {
  const sandbox = await createSandbox()
  function timeOn(folder, count) {
    const args = [join(ROOT, 'bin/skillwalk.js'), 'cases', folder, '--json']
    const startedAt = performance.now()
    const { stdout } = spawnSync(process.execPath, args, { env: sandbox.env, maxBuffer: 2 ** 26 })
    const time = performance.now() - startedAt
    if (JSON.parse(stdout).cases.length !== count) throw new Error(`${folder} was not read whole.`)
    return time
  }
  const empty = sandbox.writeSkill('empty/tides', { 'SKILL.md': SKILL })
  const times = Object.entries(FILES).map(([path, text], index) => {
    const folder = sandbox.writeSkill(`${index}/tides`, { 'SKILL.md': SKILL, [path]: text })
    const rounds = Array.from({ length: ROUNDS }, () => [timeOn(folder, COUNT), timeOn(empty, 0)])
    return { path, command: median(rounds.map(([time]) => time)), start: median(rounds.map(([, time]) => time)) }
  })
  sandbox.remove()
  return times
}

/** The time between frames while the list moves two rows in each, as under a fast wheel. */
export async function measureScrolling() {
  const sandbox = await createSandbox()
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': SKILL, 'evals/evals.json': FILES['evals/evals.json'] })
  const app = await launchDesktop(sandbox, { folder })
  await app.page.getByRole('navigation').getByRole('button', { name: 'Cases' }).click()
  const frames = await app.page.getByRole('navigation', { name: 'Cases' }).evaluate(async (list) => {
    const stamps = []
    while (stamps.length < 600) {
      list.scrollTop += 104
      stamps.push(await new Promise(requestAnimationFrame))
    }
    if (!list.textContent.includes('port 2400?')) throw new Error('The rows in view were not drawn.')
    return stamps.slice(1).map((stamp, index) => stamp - stamps[index])
  })
  await app.close()
  sandbox.remove()
  return frames
}
