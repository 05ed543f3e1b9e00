import { useState, type KeyboardEvent, type ReactNode } from 'react'
import { EXPECTS } from '../../domain/model/case'
import { LIMITS } from '../../domain/model/limits'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { closeDialog, Dialog } from '../common/Dialog'
import { ExpectChoice } from '../common/ExpectChoice'
import { ENTER } from '../common/keys'
import { isSubmit } from '../common/use-shortcuts'
import { useTyped } from '../common/use-typed'
import { engine } from '../connection'
import { act } from '../store'

export function TryPrompt({ runId }: { readonly runId: string }): ReactNode {
  // Not translated: a storage key.
  const [prompt, setPrompt] = useTyped(`prompt ${runId}`)
  // Not translated: a storage key.
  const [chosen, setExpect] = useTyped(`expect ${runId}`)
  const expect = EXPECTS.find((each) => each === chosen) ?? 'trigger'
  const [isSent, setSent] = useState(false)

  async function send(): Promise<void> {
    // Out of the way while the agent may ask something, and back with the text if it is refused.
    setSent(true)
    if (!(await act(() => engine.tryPrompt({ prompt, expect })))) return setSent(false)
    setPrompt('')
    setExpect('')
    closeDialog()
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (!isSubmit(event)) return
    event.preventDefault()
    if (prompt.trim()) void send()
  }

  if (isSent) return null
  return (
    <Dialog title={say('walk.try')}>
      <textarea
        className="field"
        rows={4}
        aria-label={say('common.prompt')}
        placeholder={say('walk.try.hint')}
        maxLength={LIMITS.promptCharacters}
        value={prompt}
        onChange={({ target }) => setPrompt(target.value)}
        onKeyDown={onKeyDown}
      />
      <ExpectChoice value={expect} onChange={setExpect} />
      <div className="row">
        <p className="muted grow">{say('walk.try.about')}</p>
        <Button className="primary" shortcut={ENTER} disabled={!prompt.trim()} onClick={() => void send()}>
          {say('walk.send')}
        </Button>
      </div>
    </Dialog>
  )
}
