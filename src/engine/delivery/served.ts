import { createHmac, randomBytes } from 'node:crypto'
import { unescape } from 'node:querystring'
import { embeddedIn, previewOf } from '../../domain/model/deliverables'
import { FILES_PATH } from '../../domain/contract/desktop'
import { keyOfHost, PROBE } from '../../domain/contract/pages'
import { replyOf } from '../../domain/model/evidence'
import { contentTypeOf } from '../files/content-type'
import { NOT_FOUND, type PageFile } from '../files/page'
import { loadAttempt } from '../store/attempts'
import type { Db } from '../store/database'
import { loadDeliverable } from '../store/output'
import { loadBlob } from '../store/revisions'
import { loadGiven } from '../workspaces/stored'
import { PROBE_PAGE, withPrelude } from './page-prelude'
import { asPicture } from './picture'

export interface FileRequest {
  readonly url: string
  readonly range?: string | undefined
  readonly accept?: string | undefined
}

/** An origin of its own, no network, and of the app nothing but this attempt's files, which are under `base`. */
function headersFor(path: string, base: string, isRun: boolean): Record<string, string> {
  // Not translated: a Content Security Policy.
  const policy = [
    isRun ? 'sandbox allow-scripts allow-forms' : 'sandbox',
    `default-src ${base} data: blob: 'unsafe-inline' 'unsafe-eval'`,
    ...['frame-src', 'form-action', 'base-uri'].map((directive) => `${directive} ${base}`),
    ...["object-src 'none'", "webrtc 'block'"],
  ]
  return {
    'content-type': contentTypeOf(path),
    'content-security-policy': policy.join('; '),
    'connection-allowlist': `("${base}*"); webrtc=block`,
    // Its modules, fonts and data are asked for from that origin of its own, which has no name.
    ...{ 'access-control-allow-origin': 'null', 'access-control-allow-credentials': 'true' },
    ...{ 'access-control-allow-headers': '*', 'access-control-allow-methods': '*' },
    ...{ 'x-content-type-options': 'nosniff', 'referrer-policy': 'no-referrer', 'x-dns-prefetch-control': 'off' },
    ...{ 'accept-ranges': 'bytes', 'cache-control': 'no-store' },
  }
}

/** Players ask for a part at a time. */
function partOf(body: Buffer, headers: PageFile['headers'], range = ''): PageFile {
  const [, from, to] = /^bytes=(\d+)-(\d*)$/.exec(range) ?? []
  const [start, end] = [Number(from), Math.min(to ? Number(to) : Infinity, body.length - 1)]
  if (!(start <= end)) return { status: 200, headers, body: new Uint8Array(body) }
  return {
    status: 206,
    headers: { ...headers, 'content-range': `bytes ${start}-${end}/${body.length}` },
    body: new Uint8Array(body.subarray(start, end + 1)),
  }
}

/**
 * Gives each attempt's files a key, which dies with the engine. The window reads them under that key in its own origin,
 * and a page runs on the host that has the key for its name.
 */
export class ServedFiles {
  private readonly secret = randomBytes(32)
  private readonly attemptIds = new Map<string, string>()

  constructor(private readonly db: Db) {}

  baseOf(attemptId: string): string {
    const key = createHmac('sha256', this.secret).update(attemptId).digest('hex').slice(0, 32)
    this.attemptIds.set(key, attemptId)
    return `${FILES_PATH}${key}/`
  }

  private contentOf(attemptId: string, path: string, isSeed: boolean): Buffer | undefined {
    const file = loadDeliverable(this.db, attemptId, path)
    const turn = Number(/^\.turn-(\d+)\.reply-/.exec(path)?.[1])
    if (file) return loadBlob(this.db, (isSeed ? file.seed : file.hash) ?? '')
    const attempt = loadAttempt(this.db, attemptId)
    const embedded = embeddedIn(replyOf(attempt.evidence.filter((event) => event.turn === turn))).find(
      (each) => `.turn-${turn}${each.path}` === path,
    )
    if (embedded) return Buffer.from(embedded.code)
    // A page may use files that it was seeded with, and did not change.
    return loadGiven(this.db, attempt, path)
  }

  read({ url, range, accept }: FileRequest): PageFile {
    try {
      const { protocol, host, pathname, searchParams } = new URL(url)
      const ofHost = keyOfHost(host)
      const key = ofHost ?? pathname.slice(FILES_PATH.length).split('/')[0] ?? ''
      const attemptId = this.attemptIds.get(key)
      if (!attemptId) return NOT_FOUND
      const root = ofHost ? '/' : this.baseOf(attemptId)
      const base = `${protocol}//${host}${root}`
      if (ofHost && searchParams.has(PROBE))
        return {
          status: 200,
          headers: { ...headersFor('index.html', base, true), 'connection-allowlist': '()' },
          body: PROBE_PAGE,
        }

      // decodeURIComponent would throw on `100%.png`.
      const path = unescape(pathname.slice(root.length)).replace(/(^|\/)$/, '$1index.html')
      const content = this.contentOf(attemptId, path, searchParams.has('skillwalk-seed'))
      // A page that fetches another gets it as it is.
      const isRun = Boolean(ofHost && previewOf(path) === 'html' && accept?.includes('text/html'))
      const headers = headersFor(path, base, isRun)
      if (!content) return { ...NOT_FOUND, headers: { ...headers, 'content-type': 'text/plain' } }
      const isPicture = !ofHost && !searchParams.has('skillwalk-source')
      return partOf(isRun ? withPrelude(content) : isPicture ? asPicture(path, content) : content, headers, range)
    } catch {
      // A malformed address, or an attempt that has gone.
      return NOT_FOUND
    }
  }
}
