import { useEffect, useRef, useState, type ReactNode } from 'react'
import { isSameCase } from '../../domain/model/case'
import { eventsOf, OUTCOMES, type Outcome } from '../../domain/model/evidence'
import { LIMITS } from '../../domain/model/limits'
import type { Attempt } from '../../domain/model/run'
import { outcomeLabel } from '../../messages/outcome'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { copy, writeClipboard } from '../common/clipboard'
import { useDraft } from '../common/drafts'
import { releaseFocus, useShortcuts } from '../common/use-shortcuts'
import { engine } from '../connection'
import { act, showProblem, useStore } from '../store'

const KEYS: Partial<Record<Outcome, string>> = { loaded: 'L', 'not-loaded': 'D', 'other-skill': 'O' }

interface Props {
  readonly attempt: Attempt
  /** The agent was given the prompt, so the tester need not copy it. */
  readonly isSent?: boolean | undefined
}

export function Manual({ attempt, isSent }: Props): ReactNode {
  const { id, case: snapshot, evidence } = attempt
  const [{ reply = '' }, edit] = useDraft(attempt)
  // The record has any secret in it masked, and the agent must get the prompt as it is written.
  const { prompt } =
    useStore((store) =>
      snapshot.key ? store.engine?.skill?.cases.find((each) => isSameCase(each, snapshot)) : null,
    ) ?? snapshot
  const [isCopied, setCopied] = useState(false)
  const box = useRef<HTMLTextAreaElement>(null)
  const stated = eventsOf(evidence, 'stated')[0]?.outcome
  // What a colleague reported in an imported run cannot be changed.
  const isOnRecord = useStore((store) => store.engine?.walk?.run.isImported) && stated !== undefined
  const isNew = evidence.length === 0 && attempt.reviews.length === 0 && !isSent

  useEffect(() => {
    // A browser may refuse without a click. The button is there for that.
    if (isNew)
      writeClipboard(prompt).then(
        () => setCopied(true),
        () => setCopied(false),
      )
  }, [isNew, prompt])

  const state = (outcome: Outcome) => () => void act(() => engine.stateOutcome(id, outcome, reply))
  useShortcuts(
    isOnRecord
      ? {}
      : { l: state('loaded'), d: state('not-loaded'), o: state('other-skill'), m: () => box.current?.focus() },
  )

  function onReply(text: string): void {
    edit({ reply: text })
    if (stated) engine.stateOutcome(id, stated, text).catch(showProblem)
  }

  return (
    <div className="manual">
      {!isSent && (
        <>
          <h2>{say('pane.manual.send')}</h2>
          <div className="row top">
            <pre className="grow field">{snapshot.prompt}</pre>
            <Button onClick={() => copy(prompt, 'prompt')}>
              {isCopied ? say('pane.manual.copied') : say('common.copy')}
            </Button>
          </div>
        </>
      )}
      <h2 className="row">
        <label htmlFor="manual-reply">{say('pane.manual.reply')}</label> <kbd aria-hidden>M</kbd>
      </h2>
      <textarea
        id="manual-reply"
        className="field"
        ref={box}
        readOnly={isOnRecord}
        maxLength={LIMITS.replyCharacters}
        value={reply}
        onChange={({ target }) => onReply(target.value)}
        onKeyDown={({ key }) => key === 'Escape' && releaseFocus()}
      />
      <h2>{say('pane.manual.report')}</h2>
      <div className="row wrap" role="group" aria-label={say('pane.manual.outcome')}>
        {OUTCOMES.map((outcome) => (
          <Button
            key={outcome}
            className="accent"
            shortcut={KEYS[outcome]}
            disabled={isOnRecord}
            aria-pressed={outcome === stated}
            onClick={state(outcome)}
          >
            {outcomeLabel(outcome)}
          </Button>
        ))}
      </div>
      <p className="muted">{say('pane.manual.about')}</p>
    </div>
  )
}
