import type { ReactNode } from 'react'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { ENTER } from '../common/keys'
import { useShortcuts } from '../common/use-shortcuts'
import { engine } from '../connection'
import { TRUST } from '../scripts/Scripts'
import { act, useStore } from '../store'

interface Props {
  readonly label: string
  /** What it will spend. */
  readonly about: string
  readonly needsTrust: boolean
  readonly takesEnter?: boolean
  /** Null while the run cannot start. */
  readonly onStart: (() => Promise<void> | void) | null
  /** What the tester must see before starting, however far the form is scrolled. */
  readonly notices?: ReactNode
  readonly children?: ReactNode
}

export function StartRow({
  label,
  about,
  needsTrust,
  takesEnter = false,
  onStart,
  notices,
  children,
}: Props): ReactNode {
  const canStart = useStore((store) => store.busy === 0) && onStart !== null
  const start = (): Promise<boolean> =>
    act(async () => {
      if (needsTrust) await engine.setTrust(true)
      await onStart?.()
    })
  // Trust is given by its own button, never by a stray key.
  const hasShortcut = takesEnter && !needsTrust
  useShortcuts({ enter: canStart && hasShortcut && start })
  return (
    <div className="stack loose start-row">
      {notices}
      {needsTrust && <Callout tone="accent" problem={TRUST} />}
      <div className="row">
        <p className="muted grow">{about}</p>
        {children}
        <Button
          className="primary"
          shortcut={hasShortcut ? ENTER : undefined}
          disabled={!canStart}
          onClick={() => void start()}
        >
          {needsTrust ? say('choices.trust-and-start') : label}
        </Button>
      </div>
    </div>
  )
}
