import { useRef, type KeyboardEvent, type ReactNode } from 'react'
import { LIMITS } from '../../domain/model/limits'
import { VERDICTS, type Verdict } from '../../domain/model/review'
import { statusLabel } from '../../messages/cell'
import { shortScore } from '../../messages/figures'
import { scoreNames } from '../../messages/rubric'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { TONES } from '../common/Mark'
import { isSubmit, releaseFocus, useShortcuts } from '../common/use-shortcuts'
import type { ReviewState } from './use-review'

interface Props {
  readonly review: ReviewState
  readonly isScored: boolean
  readonly earlierScore: number | null | undefined
}

export function Scores({
  score,
  onChoose,
}: {
  readonly score: number | null
  readonly onChoose: (score: number) => void
}): ReactNode {
  return (
    <div className="scores" role="group" aria-label={say('common.score')}>
      {scoreNames().map((label, index) => (
        <button key={index} aria-pressed={score === index + 1} onClick={() => onChoose(index + 1)}>
          <strong>{index + 1}</strong> {label}
        </button>
      ))}
    </div>
  )
}

export function NoteAndScore({ review: { draft, edit, save }, isScored, earlierScore }: Props): ReactNode {
  const note = useRef<HTMLTextAreaElement>(null)
  const toggle = (score: number): void => edit({ score: draft.score === score ? null : score })
  useShortcuts({
    ...Object.fromEntries(scoreNames().map((_, index) => [index + 1, isScored && (() => toggle(index + 1))])),
    n: () => note.current?.focus(),
  })

  function onNoteKey(event: KeyboardEvent): void {
    if (event.key === 'Escape') releaseFocus()
    if (isSubmit(event) && (event.ctrlKey || event.metaKey)) save()
  }

  return (
    <>
      {isScored && (
        <section className="stack">
          <h2 className="row">
            {say('common.score')}
            {earlierScore && (
              <span className="push">{say('walk.earlier-score', { score: shortScore(earlierScore) })}</span>
            )}
          </h2>
          <Scores score={draft.score} onChoose={toggle} />
        </section>
      )}
      <div className="stack">
        <div className="caption row">
          <label htmlFor="note">{say('common.note')}</label>
          <kbd aria-hidden>N</kbd>
        </div>
        <textarea
          id="note"
          className="field note"
          ref={note}
          maxLength={LIMITS.noteCharacters}
          value={draft.note}
          onChange={({ target }) => edit({ note: target.value })}
          onKeyDown={onNoteKey}
        />
      </div>
    </>
  )
}

interface VerdictProps extends Pick<ReviewState, 'verdict' | 'basis'> {
  readonly onChoose: (verdict: Verdict) => void
}

export function VerdictButtons({ verdict, basis, onChoose }: VerdictProps): ReactNode {
  return (
    <div className="row" role="group" aria-label={say('walk.verdict')}>
      {VERDICTS.map((each) => (
        <Button
          key={each}
          className={TONES[each]}
          shortcut={each[0]?.toUpperCase()}
          aria-pressed={each === verdict}
          onClick={() => onChoose(each)}
        >
          {statusLabel(each)}
        </Button>
      ))}
      <span className="muted basis">{basis}</span>
    </div>
  )
}

export function VerdictChoice({ review: { verdict, basis, edit } }: Pick<Props, 'review'>): ReactNode {
  const onChoose = (chosen: Verdict): void => edit({ verdict: chosen })
  useShortcuts({ p: () => onChoose('pass'), f: () => onChoose('fail'), b: () => onChoose('blocked') })
  return <VerdictButtons {...{ verdict, basis, onChoose }} />
}
