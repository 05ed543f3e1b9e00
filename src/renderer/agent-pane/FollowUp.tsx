import { useRef, type KeyboardEvent, type ReactNode } from 'react'
import { awaitsUser, nextFollowUp } from '../../domain/judge/conversation'
import { LIMITS } from '../../domain/model/limits'
import type { Attempt } from '../../domain/model/run'
import { say } from '../../messages/say'
import { isSubmit, releaseFocus, useShortcuts } from '../common/use-shortcuts'
import { useTyped } from '../common/use-typed'
import { engine } from '../connection'
import { act } from '../store'

interface Props {
  readonly runId: string
  readonly attempt: Attempt
  readonly isLive: boolean
}

export function FollowUp({ runId, attempt, isLive }: Props): ReactNode {
  // By case, so that it is still there after Run again.
  const [text, setText] = useTyped(`follow-up ${runId} ${attempt.case.id}`)
  const box = useRef<HTMLTextAreaElement>(null)
  // The second hint shows only for a moment, unless stray keys in the terminal hold the follow-up back.
  const hint = awaitsUser(attempt.case, attempt.evidence)
    ? say('dialogue.user-writing')
    : nextFollowUp(attempt.case, attempt.evidence) === undefined
      ? say('pane.follow-up.hint')
      : say('pane.follow-up.due')
  useShortcuts({ m: isLive && (() => box.current?.focus()) })

  async function send(): Promise<void> {
    setText('')
    if (!(await act(() => engine.sendFollowUp(attempt.id, text)))) setText((since) => text + since)
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') releaseFocus()
    if (!isSubmit(event)) return
    event.preventDefault()
    if (isLive && text.trim()) void send()
  }

  // Read-only, not disabled: losing the focus mid-sentence would turn the next letters into shortcuts.
  return (
    <textarea
      ref={box}
      className="field follow-up"
      aria-label={say('pane.follow-up')}
      placeholder={isLive ? hint : say('pane.ended')}
      readOnly={!isLive}
      maxLength={LIMITS.promptCharacters}
      value={text}
      onChange={({ target }) => setText(target.value)}
      onKeyDown={onKeyDown}
    />
  )
}
