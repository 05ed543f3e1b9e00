import type { ReactNode } from 'react'
import type { OpenSampling } from '../../domain/contract'
import { unjudgedSamples } from '../../domain/results/sampling'
import { callsText } from '../../messages/ruling'
import { say } from '../../messages/say'
import { StartRow } from '../choices/StartRow'
import { Button } from '../common/Button'
import { closeDialog, Dialog } from '../common/Dialog'
import { engine } from '../connection'
import { act, setStore, useStore } from '../store'
import { JudgeFields, useJudge } from './JudgeFields'
import { useJudging } from './use-judging'

interface Props {
  readonly sampling: OpenSampling
}

function JudgeDialog({ sampling }: Props): ReactNode {
  const judge = useJudge()
  const isTrusted = useStore((store) => store.engine?.skill?.trusted)
  const count = judge ? unjudgedSamples(sampling, judge).length : 0
  return (
    <Dialog title={say('ruling.ask')}>
      <p className="muted">{say('ruling.ask.about')}</p>
      <JudgeFields />
      <StartRow
        label={say('ruling.ask.start')}
        about={callsText(count)}
        needsTrust={!isTrusted}
        onStart={judge && count > 0 ? () => engine.judgeSampling(judge).then(closeDialog) : null}
      />
    </Dialog>
  )
}

/** Starts or stops a model's judging of a sampling that has checklists. */
export function JudgeSampling({ sampling }: Props): ReactNode {
  const left = useJudging(sampling.id)?.waiting.length
  const isChoosing = useStore((store) => store.dialog === 'judge-checklists')
  if (!sampling.samples.some(({ isJudgeable }) => isJudgeable)) return null
  return (
    <>
      {left ? (
        <Button onClick={() => void act(() => engine.cancelJudging(sampling.id))}>
          {say('ruling.stop', { count: left })}
        </Button>
      ) : (
        <Button onClick={() => setStore({ dialog: 'judge-checklists' })}>{say('ruling.ask')}</Button>
      )}
      {isChoosing && <JudgeDialog sampling={sampling} />}
    </>
  )
}
