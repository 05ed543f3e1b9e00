import { useRef, type KeyboardEvent, type ReactNode } from 'react'
import { nextFollowUp } from '../../domain/judge/conversation'
import { LIMITS } from '../../domain/model/limits'
import type { Attempt } from '../../domain/model/run'
import { isSubmit, releaseFocus, useShortcuts } from '../common/use-shortcuts'
import { useTyped } from '../common/use-typed'
import { engine } from '../connection'
import { act } from '../store'

/** It is gone in a moment, unless stray keys hold the follow-up back. */
const DUE = 'The case’s follow-up is next. If it waits, type a letter in the terminal, then Ctrl+C.'

interface Props {
  readonly runId: string
  readonly attempt: Attempt
  readonly isLive: boolean
}

export function FollowUp({ runId, attempt, isLive }: Props): ReactNode {
  // By case, so that it is still there after Run again.
  const [text, setText] = useTyped(`follow-up ${runId} ${attempt.case.id}`)
  const box = useRef<HTMLTextAreaElement>(null)
  const hint = nextFollowUp(attempt.case, attempt.evidence) === undefined ? 'Follow-up message…' : DUE
  useShortcuts({ m: isLive && (() => box.current?.focus()) })

  async function send(): Promise<void> {
    setText('')
    if (!(await act(() => engine.sendFollowUp(attempt.id, text)))) setText((since) => text + since)
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape' && !event.nativeEvent.isComposing) releaseFocus()
    if (!isSubmit(event)) return
    event.preventDefault()
    if (isLive && text.trim()) void send()
  }

  // Read-only, not disabled: losing the focus mid-sentence would turn the next letters into shortcuts.
  return (
    <textarea
      ref={box}
      className="field follow-up"
      aria-label="Follow-up message"
      placeholder={isLive ? hint : 'This conversation has ended.'}
      readOnly={!isLive}
      maxLength={LIMITS.promptCharacters}
      value={text}
      onChange={({ target }) => setText(target.value)}
      onKeyDown={onKeyDown}
    />
  )
}
