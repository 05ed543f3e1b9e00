import { History, Shapes, TriangleAlert } from 'lucide-react'
import { useEffect, useRef, useState, type ReactNode } from 'react'
import type { Rubric } from '../../domain/model/rubric'
import { basesOf, type Exhibit } from '../../domain/results/gallery'
import { expectationLabel } from '../../messages/expectation'
import { scoreLabel, shortScore } from '../../messages/figures'
import { outcomeLabel } from '../../messages/outcome'
import { say } from '../../messages/say'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import Deliverables from '../previews/Deliverables'
import { scoresOn } from './scoring'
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
  readonly name: string
  readonly rubric: Rubric
  readonly oddities: readonly string[]
  readonly isCurrent: boolean
  readonly isSmall: boolean
}

export function Card({ exhibit, name, rubric, oddities, isCurrent, isSmall }: Props): ReactNode {
  const card = useRef<HTMLElement>(null)
  const [isNear, setNear] = useState(false)
  useEffect(() => {
    // Render only nearby cards: fifty pages or videos at once would overload the machine.
    const watcher = new IntersectionObserver((entries) => setNear(Boolean(entries.at(-1)?.isIntersecting)), {
      root: card.current?.parentElement,
      rootMargin: '300px',
    })
    if (card.current) watcher.observe(card.current)
    return () => watcher.disconnect()
  }, [])
  useEffect(() => void (isCurrent && card.current?.scrollIntoView({ block: 'nearest' })), [isCurrent])

  const { score } = exhibit
  const scores = scoresOn(exhibit, rubric)
  const bases = basesOf(exhibit, rubric)
  const faults = [
    ...(exhibit.scoreCounts ? [] : [say('gallery-screen.not-counted', { outcome: outcomeLabel(exhibit.outcome) })]),
    ...exhibit.unmet.map((each) => say('gallery-screen.not-met', { expectation: expectationLabel(each) })),
  ]
  return (
    <article
      className="exhibit"
      aria-label={name}
      aria-current={isCurrent}
      ref={card}
      onMouseDown={() => isCurrent || setGallery({ exhibitId: exhibit.id, criterion: 0 })}
    >
      <header className="row">
        <strong>{name}</strong>
        <span className="muted push">
          {scores.length > 1 && scores.some(Boolean) && scores.map((each) => each ?? '–').join(' · ')}
        </span>
        <span role="status" aria-label={say('common.score')} className={`chip ${score === null ? 'plain' : 'accent'}`}>
          {score === null ? say('gallery-screen.not-scored') : (rubric.length > 1 ? scoreLabel : shortScore)(score)}
        </span>
      </header>
      {isNear && <Result id={exhibit.id} isSmall={isSmall} />}
      {bases.length + faults.length + oddities.length > 0 && (
        <footer className="stack">
          {bases.map((basis) => (
            <p key={basis} className="row top">
              <History className="muted" />
              <span className="grow">{say('gallery-screen.basis', { basis: say(`gallery.${basis}`) })}</span>
            </p>
          ))}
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
