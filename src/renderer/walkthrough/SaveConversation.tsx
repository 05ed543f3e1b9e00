import type { ReactNode } from 'react'
import { replayOf } from '../../domain/judge/replay'
import { phaseOf } from '../../domain/model/evidence'
import type { Attempt } from '../../domain/model/run'
import { phrase } from '../../messages/phrase'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { engine } from '../connection'
import { act, showDone, useStore } from '../store'

/** Shown once the conversation has gone beyond its case. */
export function SaveConversation({ attempt }: { readonly attempt: Attempt }): ReactNode {
  const isBusy = useStore((store) => store.busy > 0)
  if (!replayOf(attempt)) return null
  async function save(): Promise<void> {
    const isMasked = await engine.saveConversation(attempt.id)
    showDone(phrase(isMasked ? 'dialogue.saved.masked' : 'dialogue.saved'))
  }
  return (
    <div className="row wrap">
      <Button disabled={isBusy || phaseOf(attempt.evidence) !== 'idle'} onClick={() => void act(save)}>
        {say('dialogue.save')}
      </Button>
      <span className="muted">{say('dialogue.save.about')}</span>
    </div>
  )
}
