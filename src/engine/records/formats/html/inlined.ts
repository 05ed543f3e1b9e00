import { posix } from 'node:path'
import { unescape } from 'node:querystring'
import { contentTypeOf } from '../../../files/content-type'

/** One of the attempt's files, by its path. */
type Read = (path: string) => Buffer | undefined

/** Styles may import each other, in a circle too. */
const DEEPEST = 4
const ADDRESS = /(\s(?:href|src)\s*=\s*)(?:"([^"]*)"|'([^']*)'|([^\s>]+))/i
const CSS_ADDRESS = /url\(\s*["']?([^"'()]{1,500})["']?\s*\)|(?<=@import\s{0,9})["']([^"']{1,500})["']/gi

export function dataAddress(path: string, content: Buffer): string {
  return `data:${contentTypeOf(path).replaceAll(' ', '')};base64,${content.toString('base64')}`
}

/** `trail` is the file that has the link, after those that led to it. Null for a link to no file of the attempt. */
function inlined(link: string, trail: readonly string[], read: Read): string | null {
  const folder = `/${posix.dirname(trail.at(-1) ?? '')}`
  const path = posix.resolve(folder, unescape(link.trim().replace(/[?#].*/s, ''))).slice(1)
  const content = trail.length <= DEEPEST && read(path)
  if (!content) return null
  return dataAddress(
    path,
    /\.css$/i.test(path) ? Buffer.from(inStyles(content.toString(), [...trail, path], read)) : content,
  )
}

function inStyles(text: string, trail: readonly string[], read: Read): string {
  return text.replace(CSS_ADDRESS, (whole, url?: string, imported?: string) => {
    const address = inlined(url ?? imported ?? '', trail, read)
    return address ? `url(${address})` : whole
  })
}

/** A page with its own styles, fonts and pictures inside it, since a record is one file. */
export function withOwnFiles(page: string, path: string, read: Read): string {
  return inStyles(page, [path], read).replace(/<(?:link|img)\s[^<>]*>/gi, (tag) =>
    tag.replace(ADDRESS, (whole, name: string, double?: string, single?: string, bare?: string) => {
      const address = inlined(double ?? single ?? bare ?? '', [path], read)
      return address ? `${name}"${address}"` : whole
    }),
  )
}
