import { Undo2, X } from 'lucide-react'
import { Dialog as Radix } from 'radix-ui'
import { useEffect, useEffectEvent, type ReactNode } from 'react'
import type { Pair } from '../../domain/results/blind'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Modal } from '../common/Dialog'
import { Result } from './Card'
import type { Side } from './use-round'

const CHOICES = [
  { key: '1', code: 'gallery-screen.blind.left-wins', winner: 0 },
  { key: '0', code: 'gallery-screen.blind.tie', winner: null },
  { key: '2', code: 'gallery-screen.blind.right-wins', winner: 1 },
] as const

/** On the window, since choosing a file leaves the focus outside the dialog. A held key acts once. */
function useKey(wanted: string, run: (() => void) | null): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.key.toUpperCase() !== wanted || event.ctrlKey || event.metaKey || event.altKey || !run) return
    // Otherwise a focused list would jump to that letter.
    event.preventDefault()
    if (!event.repeat) run()
  })
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event)
    window.addEventListener('keydown', listener)
    return () => window.removeEventListener('keydown', listener)
  }, [])
}

function Choice({
  shortcut,
  label,
  onChoose,
}: {
  readonly shortcut: string
  readonly label: string
  readonly onChoose: () => void
}): ReactNode {
  useKey(shortcut, onChoose)
  return (
    <Button shortcut={shortcut} onClick={onChoose}>
      {label}
    </Button>
  )
}

export function Undo({ onUndo }: { readonly onUndo: (() => void) | null }): ReactNode {
  useKey('U', onUndo)
  return (
    <Button
      className="quiet"
      shortcut="U"
      title={say('gallery-screen.blind.undo')}
      disabled={!onUndo}
      onClick={onUndo ?? undefined}
    >
      <Undo2 /> {say('common.undo')}
    </Button>
  )
}

interface Props {
  readonly pair: Pair
  readonly number: number
  readonly count: number
  readonly onChoose: (winner: Side) => void
  readonly onUndo: (() => void) | null
  readonly onStop: () => void
}

/** Nothing here says where a sample came from, nor how it was scored. */
export function Duel({ pair, number, count, onChoose, onUndo, onStop }: Props): ReactNode {
  return (
    <Modal className="duel" ignoresBackdrop onEscapeKeyDown={(event) => (event.preventDefault(), onStop())}>
      <header className="row">
        <Radix.Title className="ellipsis grow">{pair[0].prompt}</Radix.Title>
        <span className="muted" role="status">
          {say('gallery-screen.blind.pair', { number, count })}
        </span>
        <Undo onUndo={onUndo} />
        <Button className="quiet small" aria-label={say('gallery-screen.blind.stop')} onClick={onStop}>
          <X />
        </Button>
      </header>
      <div className="sides">
        {pair.map(({ id }, index) => (
          <article
            key={id}
            className="exhibit"
            aria-label={index ? say('gallery-screen.blind.right') : say('gallery-screen.blind.left')}
          >
            <Result id={id} isSmall={false} />
          </article>
        ))}
      </div>
      <footer className="row">
        {CHOICES.map(({ key, code, winner }) => (
          <Choice key={key} shortcut={key} label={say(code)} onChoose={() => onChoose(winner)} />
        ))}
      </footer>
    </Modal>
  )
}
