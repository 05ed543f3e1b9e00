import './office.css'
import { createElement, type ReactNode } from 'react'
import type { Piece } from '../../domain/model/document'
import { partTitle, previewNotes, unopenedText } from '../../messages/document'
import { say } from '../../messages/say'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'

/** A small preview is one of many on screen. */
const PARTS_WHEN_SMALL = 6

function shown(piece: Piece, key: number): ReactNode {
  if (typeof piece === 'string') return piece
  const { tag, children, src, colSpan, rowSpan, className } = piece
  if (tag !== 'img') return createElement(tag, { key, colSpan, rowSpan, className }, children.map(shown))
  if (src) return <img key={key} src={src} alt={say('document.picture')} />
  return (
    <span key={key} className="muted">
      {say('document.picture')}
    </span>
  )
}

interface Props {
  readonly path: string
  readonly hash: string
  readonly isSmall: boolean
}

/** The content of a Word, Excel or PowerPoint file. */
export default function Office({ path, hash, isSmall }: Props): ReactNode {
  const preview = useAnswer(['previewDocument', path, hash], () => engine.previewDocument(path, hash))
  if (!preview) return <p className="unshown">{say('document.reading')}</p>
  if ('cause' in preview) return <p className="unshown">{unopenedText(preview)}</p>
  const parts = isSmall ? preview.parts.slice(0, PARTS_WHEN_SMALL) : preview.parts
  const isCut = preview.isCut || parts.length < preview.parts.length
  return (
    <div className="office">
      {parts.map((part, index) => (
        <section key={index} data-part={part.kind}>
          {part.kind !== 'body' && <header>{partTitle(part)}</header>}
          <div className="reply">{part.content.map(shown)}</div>
        </section>
      ))}
      <footer className="muted">
        {previewNotes({ ...preview, isCut }).map((note) => (
          <p key={note}>{note}</p>
        ))}
      </footer>
    </div>
  )
}
