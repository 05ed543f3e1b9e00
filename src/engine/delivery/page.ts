import { mkdir, stat } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { unescape } from 'node:querystring'
import { stripVTControlCharacters } from 'node:util'
import type { Browser } from 'playwright-core'
import { addressOf, pageStepsOf, type PageStep } from '../../domain/judge/expectations/delivery'
import type { Tested } from '../../domain/model/expectation'
import { LIMITS } from '../../domain/model/limits'
import type { Wording } from '../../domain/model/phrase'
import { messageOf } from '../../domain/model/problem'
import { clip } from '../../domain/model/words'
import { phrase, sentences } from '../../messages/phrase'
import { fail, pass, unknown } from '../attempts/tested'
import { tagOf } from '../attempts/workspace'
import { contentTypeOf } from '../files/content-type'
import { inherited, type Environment } from '../process/environment'
import { endTagged, TAG } from '../process/processes'
import { findProgram, isProgram } from '../process/programs'
import { readInside } from './collect'
import type { Trying } from './command'
import { absence, isEmpty } from './files'
import { findFiles } from './find'
import { BlankPage, noteCanvasText, OnCanvas, ORIGIN, STEP_MS, Visitor } from './page-steps'

/** For an error that a page's last step sets off a moment later. */
const SETTLE_MS = 200
/** Without these a page may show less than it would, while a font or a picture changes no text. */
const SHAPES_PAGE = /^(document|script|xhr|fetch)$/
const NAMES = [
  'google-chrome',
  'google-chrome-stable',
  'chromium',
  'chromium-browser',
  'microsoft-edge',
  'microsoft-edge-stable',
]

export function findBrowser(env: Environment): string | null {
  // Not translated: the names of applications on disk.
  const onMac = ['Google Chrome', 'Chromium', 'Microsoft Edge'].map(
    (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
  )
  const onWindows = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].flatMap((root) =>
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

/** The result of a step that threw. The patterns match Playwright's messages. */
function stepResult({ action, text }: PageStep, number: number, thrown: unknown): Tested {
  const cause = firstLine(thrown)
  if (thrown instanceof OnCanvas) return unknown(phrase('page-test.on-canvas', { number, text }))
  if (thrown instanceof BlankPage) return fail(phrase('page-test.blank', { number, action, text }))
  if (/^Unknown key|while parsing|crashed|browser has been closed/.test(cause))
    return unknown(phrase('page-test.step-impossible', { number, cause }))
  return fail(
    cause.startsWith('Timeout')
      ? phrase('page-test.step-timed-out', { number, action, text, seconds: STEP_MS / 1000 })
      : phrase('page-test.step-failed', { number, action, text, cause }),
  )
}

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
  const errors: Wording[] = []
  /** What the page asked for and Skillwalk did not give it. */
  const withheld: { readonly why: Wording; readonly shapesPage: boolean }[] = []
  const offline = (host: string): Wording => phrase('page-test.offline', { host })
  await context.addInitScript(noteCanvasText)
  await context.routeWebSocket(/./, (socket) => {
    withheld.push({ why: offline(socket.url()), shapesPage: true })
    return socket.close()
  })
  await context.route('**/*', async (route) => {
    const { origin, host, pathname } = new URL(route.request().url())
    const shapesPage = SHAPES_PAGE.test(route.request().resourceType())
    if (origin !== ORIGIN) return (withheld.push({ why: offline(host), shapesPage }), route.abort())
    // decodeURIComponent would throw on `100%.png`.
    const path = unescape(pathname).replace(/\/$/, '/index.html')
    const body = await readInside(workspace, path)
    if (!body && (await stat(join(workspace, path)).catch(() => null))?.isFile())
      withheld.push({ why: phrase('page-test.not-served', { path: path.slice(1) }), shapesPage })
    else if (!body && path !== '/favicon.ico') errors.push(phrase('page-test.no-file', { path: path.slice(1) }))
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

  let stop: Tested | undefined
  for (const [index, step] of steps.entries()) {
    const thrown = await visitor.take(step).then(
      () => null,
      (error: unknown) => error,
    )
    if (thrown === null) continue
    stop = stepResult(step, index + 1, thrown)
    break
  }
  await page.waitForTimeout(SETTLE_MS)
  await page.screenshot().then(keep, () => undefined)
  const faults = sentences(
    stop?.result === 'fail' && stop.detail,
    errors[0] && phrase('page-test.console', { count: errors.length, first: errors[0] }),
  )
  const needs = withheld[0]?.why
  if (faults) return needs ? unknown(sentences(needs, faults)) : fail(faults)
  if (stop) return stop
  // What is absent, errors included, may be so only because its code never came.
  const looks = steps.filter(({ action }) => action.startsWith('expect'))
  const restsOnAbsence = looks.length === 0 || looks.some(({ action }) => action === 'expect_no')
  const lacked = restsOnAbsence && withheld.find(({ shapesPage }) => shapesPage)
  if (lacked) return unknown(sentences(lacked.why, phrase('page-test.incomplete')))
  return pass(sentences(phrase('page-test.passed', { count: steps.length }), needs))
}

/** Takes a case's steps on a generated page, in a browser of the machine's with no network. */
export async function pageWorks(value: string, trying: Trying, keep: (screenshot: Buffer) => void): Promise<Tested> {
  const { staged, env, signal } = trying
  const steps: PageStep[] = []
  for (const step of pageStepsOf(value)) {
    const { path, rest } = addressOf(step.text)
    const search = step.action === 'open' ? await findFiles(path, staged) : null
    const file = search?.found.find(({ stats }) => stats?.isFile())
    if (search && !file) return absence(path, search, staged)
    if (file && (await isEmpty(file, staged))) return fail(phrase('delivered.named-empty', { path: file.path }))
    steps.push(file ? { ...step, text: file.path.replace(/[%?#]/g, encodeURIComponent) + rest } : step)
  }
  const executablePath = findBrowser(env)
  if (!executablePath) return unknown(phrase('page-test.no-browser'))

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
    return unknown(phrase('page-test.not-started', { cause: firstLine(error) }))
  }
  let timer: NodeJS.Timeout | undefined
  const overdue = new Promise<Tested>((resolve) => {
    timer = setTimeout(
      () => resolve(fail(phrase('page-test.timed-out', { seconds: LIMITS.pageSeconds }))),
      LIMITS.pageSeconds * 1000,
    )
    signal.addEventListener('abort', () => resolve(unknown(phrase('page-test.stopped'))), { once: true })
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
