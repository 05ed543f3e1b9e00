import { spawnSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { launchDesktop } from '../tests/support/apps.js'
import { createSandbox, ROOT } from '../tests/support/sandbox.js'
import { median } from './statistics.js'

const RUNS = 7
const SAVES = 20
const REPORT_PEAK =
  'data:text/javascript,process.on("exit",()=>process.stderr.write(`peak ${process.resourceUsage().maxRSS}`))'

function timed(args, env) {
  const startedAt = performance.now()
  const { stdout, stderr } = spawnSync(process.execPath, ['--import', REPORT_PEAK, ...args], {
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  })
  return { ms: performance.now() - startedAt, stdout, megabytes: Number(/peak (\d+)/.exec(stderr)[1]) / 1024 }
}

export async function measureLibrary(corpus) {
  const { env, root, remove } = await createSandbox({ agents: [] })
  const check = (folder) => timed([join(ROOT, 'bin/skillwalk.js'), 'check', folder], env)
  const rival = [join(ROOT, 'node_modules/.bin/skill-check'), 'check', corpus, '--no-security-scan', '--no-installs']
  // The first of each fills the caches.
  const runs = Array.from({ length: RUNS + 1 }, () => [check(corpus), timed(rival, env)]).slice(1)

  const copies = join(root, 'tenfold')
  spawnSync('mkdir', [copies])
  for (let copy = 0; copy < 10; copy++) spawnSync('cp', ['-al', corpus, join(copies, String(copy))])
  const tenfold = check(copies)
  remove()
  const countOf = ({ stdout }) => Number(/^([\d,]+) skills:/m.exec(stdout)[1].replaceAll(',', ''))
  if (countOf(tenfold) !== 10 * countOf(runs[0][0]))
    throw new Error('The copies are hard links, and need the corpus on the same disk as TMPDIR.')
  return {
    skills: countOf(runs[0][0]),
    ours: median(runs.map(([ours]) => ours.ms)),
    theirs: median(runs.map(([, theirs]) => theirs.ms)),
    megabytes: Math.max(...runs.map(([ours]) => ours.megabytes)),
    tenfold: tenfold.ms,
  }
}

/** From the click on a recent library until its table has results, and until all of them have been checked again. */
export async function measureReopening(corpus) {
  const sandbox = await createSandbox({ agents: [] })
  const { page, close } = await launchDesktop(sandbox, { folder: corpus })
  const checked = () =>
    page
      .getByRole('status')
      .filter({ hasText: /skills, \d+ with errors/, hasNot: page.locator('.spin') })
      .waitFor({ timeout: 120_000 })
  await checked()
  const times = { shown: [], checked: [] }
  for (let run = 0; run < RUNS; run++) {
    await page.getByRole('button', { name: 'Home' }).click()
    const recent = page.getByRole('button', { name: /^\d+ skills/ })
    await recent.waitFor()
    await page.waitForTimeout(500)
    const clickedAt = await recent.evaluate((button) => (button.click(), Date.now()))
    const shown = await page.waitForFunction(
      () => /error|warning/.test(document.querySelector('td.number')?.textContent) && Date.now(),
    )
    times.shown.push((await shown.jsonValue()) - clickedAt)
    await checked()
    times.checked.push(Date.now() - clickedAt)
  }
  await close()
  sandbox.remove()
  return times
}

/** From the write to SKILL.md until the new finding is in the page. */
export async function measureFindings() {
  const sandbox = await createSandbox({ agents: [] })
  const folder = sandbox.copyExample('tide-table')
  const text = readFileSync(join(folder, 'SKILL.md'), 'utf8')
  const { page, close } = await launchDesktop(sandbox, { folder })
  await page.getByRole('button', { name: 'Checks', exact: true }).click()
  const times = []
  for (let save = 0; save < SAVES; save++) {
    await page.waitForTimeout(400)
    const shown = page.waitForFunction(
      (name) => document.body.textContent.includes(`${name} is not`) && Date.now(),
      `gone-${save}.md`,
    )
    const savedAt = Date.now()
    writeFileSync(join(folder, 'SKILL.md'), `${text}\n[A link](gone-${save}.md)\n`)
    times.push((await (await shown).jsonValue()) - savedAt)
  }
  await close()
  sandbox.remove()
  return times
}
