import { lazy, Suspense, useState, type ReactNode } from 'react'
import { previewOf, type Deliverable } from '../../domain/model/deliverables'
import { sizeLabel } from '../../messages/amounts'
import { say } from '../../messages/say'
import { useAnswer } from '../common/use-answer'
import { Frame } from './Frame'
import { Lines } from './Lines'
import { Markdown } from './Markdown'
import { Table } from './Table'
import { addressOf, fetchBytes, pageAddressOf } from './addresses'

const Office = lazy(() => import('./Office'))
const Pdf = lazy(() => import('./Pdf'))

const LARGEST_TEXT = 2 * 1024 * 1024
/** A file up to this size may hold no more than a line end or a byte order mark. */
const LARGEST_BLANK = 32

export interface Shown {
  readonly base: string
  readonly file: Pick<Deliverable, 'path' | 'kind' | 'bytes'> & Partial<Pick<Deliverable, 'hash'>>
  readonly asSource?: boolean
  /** It is one of many on screen. */
  readonly isSmall?: boolean
}

async function textAt(address: string): Promise<string | null> {
  const bytes = await fetchBytes(address)
  try {
    return bytes.includes(0) ? null : new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    return null
  }
}

function pretty(json: string): string {
  try {
    // Parsing would round a long number.
    return json.trim().includes('\n') || /\d{16}/.test(json) ? json : JSON.stringify(JSON.parse(json), null, 2)
  } catch {
    return json
  }
}

function TextPreview({ base, file: { path, kind, bytes }, asSource }: Shown): ReactNode {
  const read = async (): Promise<Record<'text' | 'seed', string | null>> => {
    if (bytes > LARGEST_TEXT) return { text: null, seed: null }
    const address = `${addressOf(base, path)}?skillwalk-source`
    return {
      text: await textAt(address),
      seed: kind === 'changed' ? await textAt(`${address}&skillwalk-seed`).catch(() => null) : null,
    }
  }
  const { text, seed } = useAnswer(['readFile', base, path, kind, bytes], read) ?? {}
  if (text === undefined) return null
  if (text === null) return <p className="unshown">{say('preview.unavailable', { size: sizeLabel(bytes) })}</p>
  const preview = asSource ? 'code' : previewOf(path)
  if (preview === 'markdown') return <Markdown {...{ text, base, path }} />
  if (preview === 'csv') return <Table {...{ path, text }} />
  return <Lines text={preview === 'json' && kind !== 'changed' ? pretty(text) : text} seed={seed} />
}

/** An SVG goes through `<img>`, where it runs no script and fetches nothing. */
function Content(props: Shown): ReactNode {
  const { base, file, asSource, isSmall = false } = props
  const [isDamaged, setDamaged] = useState(false)
  const [src, onError] = [addressOf(base, file.path), (): void => setDamaged(true)]
  if (isDamaged && !asSource) return <p className="unshown">{say('preview.damaged', { path: file.path })}</p>
  switch (asSource ? 'code' : previewOf(file.path)) {
    case 'image':
      return <img className="picture" alt={file.path} decoding="async" {...{ src, onError }} />
    case 'audio':
      return <audio controls preload="metadata" aria-label={file.path} {...{ src, onError }} />
    case 'video':
      return <video controls preload="metadata" aria-label={file.path} {...{ src, onError }} />
    case 'html':
      return <Frame address={pageAddressOf(base, file.path)} title={file.path} />
    case 'pdf':
      return (
        <Suspense>
          <Pdf address={src} isSmall={isSmall} />
        </Suspense>
      )
    case 'office':
      return (
        <Suspense>
          <Office path={file.path} hash={file.hash ?? ''} isSmall={isSmall} />
        </Suspense>
      )
    default:
      return <TextPreview {...props} />
  }
}

export function FilePreview(props: Shown): ReactNode {
  const { base, file } = props
  const { path, kind, bytes } = file
  const mayBeBlank = bytes <= LARGEST_BLANK
  const isBlank = useAnswer(
    ['readFile', 'blank', base, path, bytes],
    async () => mayBeBlank && (await textAt(`${addressOf(base, path)}?skillwalk-source`))?.trim() === '',
  )
  if (mayBeBlank && isBlank === undefined) return null
  if (!isBlank) return <Content {...props} />
  return (
    <>
      <p className="unshown">{say('preview.empty', { path })}</p>
      {kind === 'changed' && <TextPreview {...props} asSource />}
    </>
  )
}
