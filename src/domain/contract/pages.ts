// Where a generated page runs, and what it tells the window. Each attempt has a host of its own, so that `/style.css`
// is its file, as in a page test. A browser takes any name under `localhost` for this machine, without asking DNS.

type App = Pick<URL, 'protocol' | 'port'>

/** With `*` for a key, it is a pattern for those of all attempts. */
export function pageOrigin({ protocol, port }: App, key: string): string {
  return `${protocol}//${key}.localhost${port && `:${port}`}`
}

/** Undefined for any host that is not an attempt's. */
export function keyOfHost(host: string): string | undefined {
  return /^([0-9a-f]{32})\.localhost(:\d+)?$/.exec(host)?.[1]
}

/** In a page's query, it asks for the page that finds out whether the browser keeps others off the network. */
export const PROBE = 'skillwalk-probe'

export const PAGE_DIALOGS = ['alert', 'confirm', 'prompt'] as const

export interface PageDialog {
  readonly dialog: (typeof PAGE_DIALOGS)[number]
  readonly text: string
}

export type PageMessage = 'pulse' | PageDialog | { readonly isConfined: boolean }
