import { FILES_PATH } from '../../domain/contract/desktop'
import { pageOrigin } from '../../domain/contract/pages'
import { refusal } from '../../messages/problem'

/** Where one of an attempt's files is served. */
export function addressOf(base: string, path: string): string {
  return base + path.split('/').map(encodeURIComponent).join('/')
}

export async function fetchBytes(address: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(address)
  if (!response.ok) throw refusal('preview.unreadable', { status: response.status })
  return new Uint8Array(await response.arrayBuffer())
}

/** The address of a linked file, relative to `from` or to the root. Null for any other link, which is never fetched. */
export function addressFrom(base: string, from: string, link: string): string | null {
  const resolved = URL.parse(link.replace(/^\/(?!\/)/, base), new URL(addressOf(base, from), location.href).href)
  return resolved?.href.startsWith(new URL(base, location.href).href) ? resolved.href : null
}

/** Where one of an attempt's pages runs. */
export function pageAddressOf(base: string, path: string): string {
  return addressOf(`${pageOrigin(location, base.slice(FILES_PATH.length, -1))}/`, path)
}
