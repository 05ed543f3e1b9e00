import { Shapes, TriangleAlert } from 'lucide-react'
import { useEffect, useRef, useState, type ReactNode } from 'react'
import { meanScore } from '../../domain/model/rubric'
import { isOfSkill, type Exhibit } from '../../domain/results/gallery'
import { outcomeLabel } from '../../messages/outcome'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import Deliverables from '../previews/Deliverables'
import { setGallery, useGallery } from './state'

const choose = (path: string): void => setGallery({ path })

/** A file that is chosen in one sample shows in all that have it. */
export function Result({ id, isSmall }: { readonly id: string; readonly isSmall: boolean }): ReactNode {
  const attempt = useAnswer(['readAttempt', id], () => engine.readAttempt(id))
  const path = useGallery((state) => state.path)
  return attempt?.id === id && <Deliverables {...{ attempt, isSmall, path }} onChoose={choose} />
}

interface Props {
  readonly exhibit: Exhibit
  readonly number: number
  readonly scores: readonly (number | null)[]
  readonly oddities: readonly string[]
  readonly isCurrent: boolean
  readonly isSmall: boolean
}

export function Card({ exhibit, number, scores, oddities, isCurrent, isSmall }: Props): ReactNode {
  const card = useRef<HTMLElement>(null)
  const [isNear, setNear] = useState(false)
  useEffect(() => {
    // Fifty pages or videos at once would take the machine.
    const watcher = new IntersectionObserver((entries) => setNear(Boolean(entries.at(-1)?.isIntersecting)), {
      root: card.current?.parentElement,
      rootMargin: '300px',
    })
    if (card.current) watcher.observe(card.current)
    return () => watcher.disconnect()
  }, [])
  useEffect(() => void (isCurrent && card.current?.scrollIntoView({ block: 'nearest' })), [isCurrent])

  const given = scores.filter((each) => each !== null)
  const faults = [
    ...(isOfSkill(exhibit) ? [] : [`${outcomeLabel(exhibit.outcome)}, so it is in no figure.`]),
    ...exhibit.unmet.map((text) => `Not met: ${text}`),
  ]
  return (
    <article
      className="exhibit"
      aria-label={`Sample ${number}`}
      aria-current={isCurrent}
      ref={card}
      onPointerDown={() => isCurrent || setGallery({ exhibitId: exhibit.id, criterion: 0 })}
    >
      <header className="row">
        <strong>Sample {number}</strong>
        <span className="muted push">
          {scores.length > 1 && given.length > 0 && scores.map((each) => each ?? '–').join(' · ')}
        </span>
        <span
          role="status"
          aria-label="Score"
          className={`chip ${given.length === scores.length ? 'accent' : 'plain'}`}
        >
          {given.length === scores.length ? meanScore(given).toFixed(scores.length > 1 ? 1 : 0) : 'not scored'}
        </span>
      </header>
      {isNear && <Result id={exhibit.id} isSmall={isSmall} />}
      {faults.length + oddities.length > 0 && (
        <footer className="stack">
          {[...faults, ...oddities].map((text, index) => (
            <p key={text} className="row top">
              {index < faults.length ? <TriangleAlert className="toned fail" /> : <Shapes className="toned warn" />}
              <span className="grow">{text}</span>
            </p>
          ))}
        </footer>
      )}
    </article>
  )
}
