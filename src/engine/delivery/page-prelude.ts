// What runs in a previewed page before its own code. Each function is sent as text, so it can use nothing outside itself.
import type { PageMessage } from '../../domain/contract/pages'

/** A sandboxed frame has no storage, which most pages expect. The frame's name carries it to the page's other files. */
function standInForStorage(): void {
  type Kept = Record<'localStorage' | 'sessionStorage' | 'cookie', Record<string, string>>
  const MARK = 'skillwalk:'
  const kept: Kept = window.name.startsWith(MARK)
    ? (JSON.parse(window.name.slice(MARK.length)) as Kept)
    : { localStorage: {}, sessionStorage: {}, cookie: {} }
  // The name of a frame within the page is the target of its links.
  const keep = (): void => void (parent === top && (window.name = MARK + JSON.stringify(kept)))

  for (const name of ['localStorage', 'sessionStorage'] as const) {
    const items = kept[name]
    const storage = {
      getItem: (key: string) => (Object.hasOwn(items, key) ? items[key] : null),
      setItem: (key: string, text: unknown) => ((items[key] = String(text)), keep()),
      removeItem: (key: string) => (delete items[key], keep()),
      clear: () => Object.keys(items).forEach(storage.removeItem),
      key: (at: number) => Object.keys(items)[at] ?? null,
      get length() {
        return Object.keys(items).length
      },
    }
    const value = new Proxy(items, {
      get: (_, key): unknown => Reflect.get(Object.hasOwn(storage, key) ? storage : items, key),
      set: (_, key: string, text) => (storage.setItem(key, text), true),
      deleteProperty: (_, key: string) => (storage.removeItem(key), true),
    })
    Object.defineProperty(window, name, { value })
  }

  Object.defineProperty(document, 'cookie', {
    get: () => Object.values(kept.cookie).join('; '),
    set(text: string) {
      const [pair = ''] = text.split(';')
      const [name = ''] = pair.trim().split('=')
      const isOver =
        /;\s*max-age=[0-]/i.test(text) || Date.parse(/;\s*expires=([^;]+)/i.exec(text)?.[1] ?? '') < Date.now()
      if (isOver) delete kept.cookie[name]
      else kept.cookie[name] = pair.trim()
      keep()
    },
  })
}

/** A real dialog could hold the whole window. These answer as a page test does, and the window says what was asked. */
function standInForDialogs(): void {
  const app = parent
  for (const [dialog, answer] of [
    ['alert', undefined],
    ['confirm', true],
    ['prompt', ''],
  ] as const) {
    const ask = (text: unknown = ''): unknown => {
      app.postMessage({ dialog, text: String(text) } satisfies PageMessage, '*')
      return answer
    }
    Object.assign(window, { [dialog]: ask })
  }
}

/** To a sandboxed page its own files are of another origin, from which no worker starts. One can load them, though. */
function standInForWorkers(): void {
  window.Worker = class extends Worker {
    constructor(address: string | URL, options?: WorkerOptions) {
      const { href, host } = new URL(address, document.baseURI)
      const code =
        options?.type === 'module' ? `import ${JSON.stringify(href)}` : `importScripts(${JSON.stringify(href)})`
      super(host === location.host ? `data:text/javascript,${encodeURIComponent(code)}` : address, options)
    }
  }
}

/** Not every browser has a policy for WebRTC, which an inline frame would get back. */
function withoutWebRtc(): void {
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection']) Reflect.deleteProperty(window, name)
  new MutationObserver(() => document.querySelectorAll('iframe[srcdoc]').forEach((frame) => frame.remove())).observe(
    document,
    { childList: true, subtree: true, attributeFilter: ['srcdoc'] },
  )
}

/** Shows that the page has not hung. */
function pulse(): void {
  const app = parent
  const beat = (): void => app.postMessage('pulse' satisfies PageMessage, '*')
  beat()
  setInterval(beat, 500)
}

/** Its answer forbids every connection by `Connection-Allowlist` alone, so this gets through where that is not known. */
function probe(): void {
  const tell = (isConfined: boolean): void => parent.postMessage({ isConfined } satisfies PageMessage, '*')
  fetch(location.href, { mode: 'no-cors' }).then(
    () => tell(false),
    () => tell(true),
  )
}

const scriptOf = (...parts: (() => void)[]): string =>
  `<script>${parts.map((part) => `(${part.toString()})();`).join('')}document.currentScript.remove()</script>`

const PRELUDE = scriptOf(withoutWebRtc, pulse, standInForDialogs, standInForWorkers, standInForStorage)

export const PROBE_PAGE = scriptOf(probe)

export function withPrelude(file: Buffer): Buffer {
  // A browser goes by a byte order mark only at the very start, and Windows PowerShell writes this one.
  const page = file[0] === 0xff && file[1] === 0xfe ? Buffer.from(file.toString('utf16le')) : file
  // Before the doctype it would put the page in quirks mode.
  const start = page.toString('latin1', 0, 4000)
  const [lead = ''] =
    /^(\xef\xbb\xbf)?((\s|<!--(?!-?>)((?!--!?>)[^])*-->|<\?[^>]*>)*<!doctype[^>]*>)?/i.exec(start) ?? []
  return Buffer.concat([page.subarray(0, lead.length), Buffer.from(PRELUDE), page.subarray(lead.length)])
}
