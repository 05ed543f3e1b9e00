import { mkdir } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { unescape } from 'node:querystring'
import { stripVTControlCharacters } from 'node:util'
import type { Browser } from 'playwright-core'
import { addressOf, pageStepsOf, type PageStep } from '../../domain/judge/expectations/delivery'
import type { Tested } from '../../domain/model/expectation'
import { LIMITS } from '../../domain/model/limits'
import { messageOf } from '../../domain/model/problem'
import { clip } from '../../domain/model/words'
import { counted } from '../../messages/amounts'
import { fail, pass, unknown } from '../attempts/tested'
import { tagOf } from '../attempts/workspace'
import { contentTypeOf } from '../files/content-type'
import { inherited, type Environment } from '../process/environment'
import { endTagged, TAG } from '../process/processes'
import { findProgram, isProgram } from '../process/programs'
import { collectDeliverables, readInside } from './collect'
import type { Trying } from './command'
import { absence, pathsFor } from './files'
import { ORIGIN, STEP_MS, Visitor } from './page-steps'

/** For an error that a page's last step sets off a moment later. */
const SETTLE_MS = 200
const NAMES = [
  'google-chrome',
  'google-chrome-stable',
  'chromium',
  'chromium-browser',
  'microsoft-edge',
  'microsoft-edge-stable',
]

export function findBrowser(env: Environment): string | null {
  const onMac = ['Google Chrome', 'Chromium', 'Microsoft Edge'].map(
    (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
  )
  const onWindows = [env.ProgramFiles, env['ProgramFiles(x86)'], env.LOCALAPPDATA].flatMap((root) =>
    root
      ? ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'].map((path) =>
          join(root, path),
        )
      : [],
  )
  return NAMES.map((name) => findProgram(name, env)).find(Boolean) ?? [...onMac, ...onWindows].find(isProgram) ?? null
}

const firstLine = (error: unknown): string =>
  clip(
    stripVTControlCharacters(messageOf(error))
      .split('\n')[0]
      ?.replace(/^\w+\.\w+: /, '') ?? '',
    200,
  )

async function walk(
  browser: Browser,
  steps: readonly PageStep[],
  workspace: string,
  keep: (screenshot: Buffer) => void,
): Promise<Tested> {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    serviceWorkers: 'block',
    acceptDownloads: false,
  })
  const [errors, outside]: [string[], string[]] = [[], []]
  await context.routeWebSocket(/./, (socket) => (outside.push(socket.url()), socket.close()))
  await context.route('**/*', async (route) => {
    const { origin, host, pathname } = new URL(route.request().url())
    if (origin !== ORIGIN) return (outside.push(host), route.abort())
    // decodeURIComponent would throw on `100%.png`.
    const path = unescape(pathname).replace(/\/$/, '/index.html')
    const body = await readInside(workspace, path)
    if (!body && path !== '/favicon.ico') errors.push(`There is no ${path.slice(1)}`)
    return route.fulfill(body ? { body, contentType: contentTypeOf(path) } : { status: 404 })
  })
  const page = await context.newPage()
  const visitor = new Visitor(page)
  page.on('pageerror', (error) => errors.push(firstLine(error)))
  page.on(
    'console',
    (message) =>
      message.type() === 'error' &&
      !message.text().startsWith('Failed to load resource') &&
      errors.push(firstLine(message.text())),
  )

  let broken = ''
  for (const [index, step] of steps.entries()) {
    const error = await visitor.take(step).then(() => null, firstLine)
    if (error === null) continue
    if (/^Unknown key|while parsing/.test(error)) return unknown(`Step ${index + 1} cannot be taken: ${error}.`)
    broken = `Step ${index + 1} (${step.action}: ${step.text}) ${error.startsWith('Timeout') ? `did not work within ${STEP_MS / 1000} seconds` : `failed: ${error}`}.`
    break
  }
  await page.waitForTimeout(SETTLE_MS)
  await page.screenshot().then(keep, () => undefined)
  const faults = [broken, errors[0] && `The console has ${counted(errors.length, 'error')}: ${errors[0]}`]
    .filter(Boolean)
    .join(' ')
  const needs = outside[0] && `It asks for ${outside[0]}, and is given no network.`
  if (!faults) return pass(`${counted(steps.length, 'step')} worked, with no console error. ${needs ?? ''}`.trim())
  return needs ? unknown(`${needs} ${faults}`) : fail(faults)
}

/** Takes a case's steps on a generated page, in a browser of the machine's with no network. */
export async function pageWorks(value: string, trying: Trying, keep: (screenshot: Buffer) => void): Promise<Tested> {
  const { staged, env, signal } = trying
  // A command may have built the page since the agent's files were listed.
  const delivered = { staged, files: await collectDeliverables(staged) }
  const steps: PageStep[] = []
  for (const step of pageStepsOf(value)) {
    const { path, rest } = addressOf(step.text)
    const [file] = step.action === 'open' ? pathsFor(path, delivered) : []
    if (step.action === 'open' && !file) return absence(path, delivered)
    steps.push(file ? { ...step, text: file.replace(/[%?#]/g, encodeURIComponent) + rest } : step)
  }
  const executablePath = findBrowser(env)
  if (!executablePath) return unknown('No Chrome, Edge or Chromium was found on this machine. Install one.')

  const home = join(staged.scratch, 'browser-home')
  await mkdir(home, { recursive: true })
  const tag = `${tagOf(staged)}-browser`
  const { chromium } = await import('playwright-core')
  let browser: Browser
  try {
    browser = await chromium.launch({
      ...{ executablePath, handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false },
      // Chromium refuses its own sandbox to root.
      chromiumSandbox: process.getuid?.() !== 0,
      args: [
        '--host-resolver-rules=MAP * ~NOTFOUND',
        '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
        '--webrtc-ip-handling-policy=disable_non_proxied_udp',
      ],
      env: { ...inherited(env, home, tmpdir()), PATH: env.PATH ?? '', [TAG]: tag },
    })
  } catch (error) {
    return unknown(`The browser did not start: ${firstLine(error)}.`)
  }
  let timer: NodeJS.Timeout | undefined
  const overdue = new Promise<Tested>((resolve) => {
    timer = setTimeout(
      () => resolve(fail(`The page did not get through its steps in ${LIMITS.pageSeconds} seconds.`)),
      LIMITS.pageSeconds * 1000,
    )
    signal.addEventListener('abort', () => resolve(unknown('It was stopped.')), { once: true })
  })
  try {
    signal.throwIfAborted()
    return await Promise.race([walk(browser, steps, staged.workspace, keep), overdue])
  } finally {
    clearTimeout(timer)
    await browser.close()
    await endTagged(tag)
  }
}
