import { app, protocol, session, type WebContents } from 'electron'
import { keyOfHost } from '../domain/contract/pages'
import { isOfAttempt, readPage } from '../engine/files/page'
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
    const address = new URL(url)
    const [range, accept] = ['range', 'accept'].map((name) => headers.get(name) ?? undefined)
    const { body, ...init } = await (isOfAttempt(address)
      ? supervisor.readFile({ url, range, accept })
      : readPage(address, () => app.getPreferredSystemLanguages()))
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
    const to = URL.parse(event.url)
    const isAllowed = event.isMainFrame ? event.url === PAGE_URL : to?.protocol === `${SCHEME}:` && keyOfHost(to.host)
    if (!isAllowed) event.preventDefault()
  })
}
