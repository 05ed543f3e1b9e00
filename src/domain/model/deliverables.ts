import { OFFICE_FILE } from './document'
import { LIMITS } from './limits'
import { withNamespaces } from './preview-text'

/** Something that an attempt left in its workspace. */
export interface Deliverable {
  readonly path: string
  /** `more` stands for all that was past the limit on names, and `screenshot` is Skillwalk's own. */
  readonly kind: 'created' | 'changed' | 'deleted' | 'link' | 'packages' | 'more' | 'screenshot'
  readonly bytes: number
  /** Null when only its name was kept. */
  readonly hash: string | null
}

export const SCREENSHOT = '.skillwalk/page.png'

/** In order of preference, for choosing the file that represents an attempt. */
const PREVIEWS = {
  html: /\.html?$/i,
  video: /\.(mp4|webm|mov|m4v|ogv)$/i,
  pdf: /\.pdf$/i,
  office: OFFICE_FILE,
  image: /\.(png|jpe?g|gif|webp|avif|bmp|ico|svg)$/i,
  audio: /\.(mp3|wav|ogg|oga|m4a|flac|opus|aac)$/i,
  markdown: /\.(md|markdown)$/i,
  csv: /\.[ct]sv$/i,
  json: /\.json$/i,
  /** Or whatever else turns out not to be text. */
  code: /(?:)/,
}
export type Preview = keyof typeof PREVIEWS
const PREVIEW_ORDER = Object.keys(PREVIEWS) as Preview[]

export function previewOf(path: string): Preview {
  return PREVIEW_ORDER.find((kind) => PREVIEWS[kind].test(path)) ?? 'code'
}

/** The files that can be looked at, with the one that most likely is the result first. */
export function shownFiles(files: readonly Deliverable[]): Deliverable[] {
  const rank = ({ path, kind }: Deliverable): number =>
    kind === 'screenshot'
      ? Infinity
      : PREVIEW_ORDER.indexOf(previewOf(path)) * 100 + path.split('/').length * 2 - Number(/(^|\/)index\./.test(path))
  return files
    .filter(({ hash }) => hash !== null)
    .sort((a, b) => rank(a) - rank(b) || a.path.localeCompare(b.path, 'en', { numeric: true }))
}

export type LeftOut =
  | { readonly code: 'large' | 'many' | 'link' | 'packages' | 'deleted'; readonly files: readonly Deliverable[] }
  /** `isOver` says that the counting stopped. */
  | { readonly code: 'unlisted'; readonly count: number; readonly isOver: boolean }

/** What was not kept, and why. */
export function leftOut(files: readonly Deliverable[]): LeftOut[] {
  const absent = files.filter(({ hash }) => hash === null)
  const isFile = ({ kind }: Deliverable): boolean => kind === 'created' || kind === 'changed'
  const isLarge = (file: Deliverable): boolean => isFile(file) && file.bytes > LIMITS.producedFileBytes
  const of = (kind: Deliverable['kind']): Deliverable[] => absent.filter((file) => file.kind === kind)
  const [more] = of('more')
  const all: LeftOut[] = [
    { code: 'large', files: absent.filter(isLarge) },
    { code: 'many', files: absent.filter((file) => isFile(file) && !isLarge(file)) },
    ...(more ? [{ code: 'unlisted', count: more.bytes, isOver: more.bytes >= LIMITS.countedFiles } as const] : []),
    ...(['link', 'packages', 'deleted'] as const).map((code) => ({ code, files: of(code) })),
  ]
  return all.filter((each) => each.code === 'unlisted' || each.files.length > 0)
}

/** An SVG image or an HTML page inside a reply. Its path is one that no file of a workspace is served under. */
export interface Embedded {
  readonly path: string
  readonly code: string
}

const MOST_EMBEDDED = 12

export function embeddedIn(reply: string): Embedded[] {
  const lower = reply.replace(/[A-Z]/g, (letter) => letter.toLowerCase())
  const found: Embedded[] = []
  const starts = /^[ \t]*(```+|~~~+)[ \t]*(html?|svg)\b.*\n|<svg[\s>]|<!doctype html|<html[\s>]/gm
  for (let match; found.length < MOST_EMBEDDED && (match = starts.exec(lower));) {
    const [text, fence, language] = match
    const closer = fence ?? (text.startsWith('<svg') ? '</svg>' : '</html>')
    const start = match.index + (fence ? text.length : 0)
    let end = lower.indexOf(closer, start)
    // An SVG may hold others.
    for (
      let inner = start;
      closer === '</svg>' && end >= 0 && (inner = lower.indexOf('<svg', inner + 1)) >= 0 && inner < end;
    )
      end = lower.indexOf(closer, end + 1)
    if (end < 0) break
    const code = reply.slice(start, fence ? end : end + closer.length).trim()
    const isSvg = language === 'svg' || /^<svg[\s>][^]*<\/svg>$/i.test(code)
    found.push({
      path: `.reply-${found.length + 1}.${isSvg ? 'svg' : 'html'}`,
      code: isSvg ? withNamespaces(code) : code,
    })
    starts.lastIndex = end + closer.length
  }
  return found
}
