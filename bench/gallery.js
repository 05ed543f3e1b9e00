import { launchDesktop } from '../tests/support/apps.js'
import { skillwalk } from '../tests/support/cli.js'
import { createSandbox } from '../tests/support/sandbox.js'

const SAMPLES = 50
const OPENINGS = 7
const SKILL = '---\nname: draw\ndescription: Draws. Use when asked to draw.\n---\nRun scripts/draw.js.\n'
/** A PNG of 1,024 by 768 that is different each time, so that none is shared or cached. */
const DRAW = `const { crc32, deflateSync } = require('zlib'), seed = Math.random() * 99
const word = (value) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex')
const chunk = (type, data) => { const body = Buffer.concat([Buffer.from(type), data]); return [word(data.length), body, word(crc32(body))] }
const rows = Buffer.alloc(768 * 3073).map((_, at) => at % 3073 && 128 + 99 * Math.sin((at % 3073) / 300 + at / 4e5 + seed) + Math.random() * 2)
const header = Buffer.concat([word(1024), word(768), Buffer.from([8, 2, 0, 0, 0])])
require('fs').writeFileSync('a.png', Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), ...chunk('IHDR', header), ...chunk('IDAT', deflateSync(rows)), ...chunk('IEND', Buffer.alloc(0))]))`

/** In the page: from the click to the first frame that has every card, and each picture in view decoded. */
async function open(count) {
  const startedAt = performance.now()
  ;[...document.querySelectorAll('nav button')].find(({ textContent }) => textContent === 'Gallery').click()
  for (;;) {
    await new Promise(requestAnimationFrame)
    const cards = [...document.querySelectorAll('article')]
    const images = cards
      .filter((card) => card.getBoundingClientRect().top < innerHeight - 150)
      .map((card) => card.querySelector('img'))
    if (cards.length < count || !images.every((image) => image?.naturalWidth)) continue
    await Promise.all(images.map((image) => image.decode()))
    await new Promise(requestAnimationFrame)
    return performance.now() - startedAt
  }
}

/** In the page: from each key to the frame that shows one more score. */
function timeScores() {
  const shown = () => document.querySelectorAll('[aria-label=Score].accent').length
  window.times = []
  const onKey = async ({ timeStamp }) => {
    for (const before = shown(); shown() === before;) await new Promise(requestAnimationFrame)
    window.times.push(performance.now() - timeStamp)
  }
  addEventListener('keydown', onKey, true)
}

export async function measureGallery() {
  const steps = [{ skill: 'draw' }, { bash: 'node {skill}/scripts/draw.js' }, { say: 'Drawn.' }]
  const sandbox = await createSandbox({ scripts: [{ prompt: 'Draw', steps }] })
  const files = { 'SKILL.md': SKILL, 'scripts/draw.js': DRAW, 'cases.yaml': '- {prompt: Draw., file_exists: a.png}' }
  const folder = sandbox.writeSkill('draw', files)
  const { status, stdout } = await skillwalk(sandbox, [
    'run',
    folder,
    '--agent',
    'claude',
    '--all-samples',
    '--samples',
    `${SAMPLES}`,
  ])
  if (status !== 0) throw new Error(`The samples were not made: ${stdout}`)

  const [opens, scores] = [[], []]
  while (opens.length < OPENINGS) {
    const { page, close } = await launchDesktop(sandbox, { folder })
    await page.getByRole('button', { name: 'Gallery' }).waitFor()
    await page.waitForTimeout(1500)
    opens.push(await page.evaluate(open, SAMPLES))
    if (opens.length === OPENINGS) {
      await page.evaluate(timeScores)
      for (let key = 0; key < 40; key++) await page.keyboard.press('4', { delay: 250 })
      scores.push(...(await page.evaluate('times')))
    }
    await close()
  }
  sandbox.remove()
  return { opens, scores }
}
