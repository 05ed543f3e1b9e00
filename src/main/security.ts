import { protocol, session, type WebContents } from 'electron'
import { readPage } from '../engine/page'

const SCHEME = 'skillwalk'
export const PAGE_URL = `${SCHEME}://app/`

/** Must run before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ])
}

export function securePages(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const { body, ...init } = await readPage(new URL(url).pathname)
    return new Response(body, init)
  })
  const isGranted = (permission: string): boolean => permission === 'clipboard-sanitized-write'
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer) => answer(isGranted(permission)))
  session.defaultSession.setPermissionCheckHandler((_contents, permission) => isGranted(permission))
  // Otherwise Chromium downloads dictionaries, and nothing may leave the machine.
  session.defaultSession.setSpellCheckerLanguages([])
  session.defaultSession.setSpellCheckerEnabled(false)
}

/** The window shows our page and no other, whatever a model's reply links to. */
export function pinToPage(contents: WebContents): void {
  contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  contents.on('will-frame-navigate', (event) => event.url !== PAGE_URL && event.preventDefault())
}
