import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto'
import { embeddedIn } from '../../domain/model/deliverables'
import { FILES_PATH } from '../../domain/contract/desktop'
import { replyOf } from '../../domain/model/evidence'
import { contentTypeOf } from '../files/content-type'
import { NOT_FOUND, type PageFile } from '../files/page'
import { loadAttempt } from '../store/attempts'
import type { Db } from '../store/database'
import { loadDeliverable } from '../store/output'
import { loadBlob } from '../store/revisions'

export interface FileRequest {
  readonly url: string
  readonly range?: string | undefined
}

/**
 * Runs before a generated page's own code. A sandboxed frame has no storage, which most pages expect, and not every
 * browser has a policy for WebRTC, which an inline frame would get back. The pulse shows that the page has not hung.
 */
const PRELUDE = `<script>(() => {
for (const name of ['localStorage', 'sessionStorage']) {
  const items = new Map()
  const value = { getItem: (key) => items.get(key + '') ?? null, setItem: (key, text) => void items.set(key + '', text + ''),
    removeItem: (key) => void items.delete(key + ''), clear: () => items.clear(), key: (at) => [...items.keys()][at] ?? null,
    get length() { return items.size } }
  Object.defineProperty(window, name, { value })
}
delete window.RTCPeerConnection
delete window.webkitRTCPeerConnection
new MutationObserver(() => document.querySelectorAll('iframe[srcdoc]').forEach((frame) => frame.remove()))
  .observe(document, { childList: true, subtree: true, attributeFilter: ['srcdoc'] })
const app = parent, pulse = () => app.postMessage('pulse', '*')
pulse()
setInterval(pulse, 500)
})()</script>`

function withPrelude(page: Buffer): Buffer {
  // Before the doctype it would put the page in quirks mode.
  const [lead = ''] = /^(\xef\xbb\xbf)?\s*(<!doctype[^>]*>)?/i.exec(page.toString('latin1', 0, 300)) ?? []
  return Buffer.concat([page.subarray(0, lead.length), Buffer.from(PRELUDE), page.subarray(lead.length)])
}

/** An origin of its own, no network, and of the app nothing but this attempt's files. */
function headersFor(path: string, base: string): Record<string, string> {
  const policy = [
    'sandbox allow-scripts allow-forms',
    `default-src ${base} data: blob: 'unsafe-inline' 'unsafe-eval'`,
    ...["form-action 'none'", "object-src 'none'", `base-uri ${base}`, "webrtc 'block'"],
  ]
  return {
    'content-type': contentTypeOf(path),
    'content-security-policy': policy.join('; '),
    'connection-allowlist': `("${base}*"); webrtc=block`,
    // Its modules and fonts are asked for from that origin of its own.
    'access-control-allow-origin': '*',
    ...{ 'x-content-type-options': 'nosniff', 'referrer-policy': 'no-referrer', 'x-dns-prefetch-control': 'off' },
    ...{ 'accept-ranges': 'bytes', 'cache-control': 'no-store' },
  }
}

/** Gives each attempt's files an address, so that a page finds its own assets. The address is the key, and dies with the engine. */
export class ServedFiles {
  private readonly secret = randomBytes(32)

  constructor(private readonly db: Db) {}

  baseOf(attemptId: string): string {
    return `${FILES_PATH}${attemptId}.${createHmac('sha256', this.secret).update(attemptId).digest('hex').slice(0, 32)}/`
  }

  private contentOf(attemptId: string, path: string, isSeed: boolean): Buffer | undefined {
    const file = loadDeliverable(this.db, attemptId, path)
    const turn = Number(/^\.turn-(\d+)\.reply-/.exec(path)?.[1])
    if (file) return loadBlob(this.db, (isSeed ? file.seed : file.hash) ?? '')
    const { evidence, case: snapshot } = loadAttempt(this.db, attemptId)
    const embedded = embeddedIn(replyOf(evidence.filter((event) => event.turn === turn))).find(
      (each) => `.turn-${turn}${each.path}` === path,
    )
    if (embedded) return Buffer.from(embedded.code)
    // A page may use files that it was seeded with, and did not change.
    return loadBlob(
      this.db,
      snapshot.fixtures?.flatMap(({ files }) => files).find(({ name }) => name === path)?.hash ?? '',
    )
  }

  read({ url, range }: FileRequest): PageFile {
    try {
      const { protocol, host, pathname, searchParams } = new URL(url)
      const base = this.baseOf(pathname.slice(FILES_PATH.length).split('.')[0] ?? '')
      if (!timingSafeEqual(Buffer.from(base), Buffer.from(pathname.slice(0, base.length)))) return NOT_FOUND
      const path = decodeURIComponent(pathname.slice(base.length)).replace(/(^|\/)$/, '$1index.html')
      const content = this.contentOf(
        base.slice(FILES_PATH.length).split('.')[0] ?? '',
        path,
        searchParams.has('skillwalk-seed'),
      )
      const headers = headersFor(path, `${protocol}//${host}${base}`)
      if (!content) return { ...NOT_FOUND, headers: { ...headers, 'content-type': 'text/plain' } }
      const isRun = headers['content-type']?.startsWith('text/html') && !searchParams.has('skillwalk-source')
      const body = isRun ? withPrelude(content) : content
      const [, from, to] = /^bytes=(\d+)-(\d*)$/.exec(range ?? '') ?? []
      const [start, end] = [Number(from), Math.min(to ? Number(to) : Infinity, body.length - 1)]
      if (!(start <= end)) return { status: 200, headers, body: new Uint8Array(body) }
      return {
        status: 206,
        headers: { ...headers, 'content-range': `bytes ${start}-${end}/${body.length}` },
        body: new Uint8Array(body.subarray(start, end + 1)),
      }
    } catch {
      // A malformed address, or an attempt that has gone.
      return NOT_FOUND
    }
  }
}
