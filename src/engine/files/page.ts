import { readFile } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { contentSecurityPolicy, FILES_PATH } from '../../domain/contract/desktop'
import { keyOfHost } from '../../domain/contract/pages'
import { firstLanguage } from '../../domain/model/language'
import { isInside, RENDERER_FOLDER } from '../paths'
import { chosenLanguage } from './language'

export interface PageFile {
  readonly status: number
  readonly headers: Record<string, string>
  readonly body: Uint8Array<ArrayBuffer> | string
}

// Not translated: HTTP’s own name for the status.
export const NOT_FOUND: PageFile = { status: 404, headers: {}, body: 'Not found' }

/** All that the build makes. The full table of types is too large to load before the window opens. */
const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.mjs': 'text/javascript; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
}

/** Whether it is for the engine to answer, from what an attempt produced. */
export function isOfAttempt({ host, pathname }: URL): boolean {
  return keyOfHost(host) !== undefined || pathname.startsWith(FILES_PATH)
}

/** Tells the page its language, and has the browser fetch that catalogue alongside the page's code. */
function inLanguage(html: string, systemLanguages: readonly string[]): string {
  const [choice, system] = [chosenLanguage(), firstLanguage(systemLanguages)]
  const language = choice ?? system
  return html
    .replace('<html lang="en"', `<html lang="${language}" data-choice="${choice ?? ''}" data-system="${system}"`)
    .replace(`<meta name="catalogue-${language}" content=`, '<link rel="modulepreload" crossorigin href=')
}

/** A file of the built renderer, as both the desktop window and `serve` get it. */
export async function readPage(url: URL, systemLanguages: () => readonly string[]): Promise<PageFile> {
  const path = join(RENDERER_FOLDER, url.pathname === '/' ? 'index.html' : url.pathname)
  const body = isInside(path, RENDERER_FOLDER) && (await readFile(path).catch(() => null))
  if (!body) return NOT_FOUND
  const headers = {
    'content-type': TYPES[extname(path)] ?? 'application/octet-stream',
    'content-security-policy': contentSecurityPolicy(url),
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'no-referrer',
  }
  return { status: 200, headers, body: extname(path) === '.html' ? inLanguage(String(body), systemLanguages()) : body }
}
