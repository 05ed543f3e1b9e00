import { app, protocol, session, type WebContents } from 'electron'
import { FILES_PATH } from '../domain/contract/desktop'
import { readPage } from '../engine/files/page'
import type { Supervisor } from './supervisor'

const SCHEME = 'skillwalk'
export const PAGE_URL = `${SCHEME}://app/`

/** Must run before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    {
      scheme: SCHEME,
      privileges: {
        standard: true,
        secure: true,
        codeCache: true,
        supportFetchAPI: true,
        corsEnabled: true,
        stream: true,
      },
    },
  ])
  // The window needs no network at all, so a generated page has none to find a way to.
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND')
  // A page that loops for ever then stops only its own process.
  app.commandLine.appendSwitch('enable-features', 'IsolateSandboxedIframes:grouping/per-document')
}

export function securePages(supervisor: Supervisor): void {
  protocol.handle(SCHEME, async ({ url, headers }) => {
    const { pathname } = new URL(url)
    const range = headers.get('range') ?? undefined
    const { body, ...init } = await (pathname.startsWith(FILES_PATH)
      ? supervisor.readFile({ url, range })
      : readPage(pathname))
    return new Response(body, init)
  })
  session.defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false))
  session.defaultSession.setPermissionCheckHandler(() => false)
  // Otherwise Chromium downloads dictionaries, and nothing may leave the machine.
  session.defaultSession.setSpellCheckerLanguages([])
  session.defaultSession.setSpellCheckerEnabled(false)
}

/** The window shows our page and no other, whatever a model's reply links to. */
export function pinToPage(contents: WebContents): void {
  contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp')
  contents.on('will-frame-navigate', (event) => {
    const isAllowed = event.isMainFrame
      ? event.url === PAGE_URL
      : event.url.startsWith(new URL(FILES_PATH, PAGE_URL).href)
    if (!isAllowed) event.preventDefault()
  })
}
