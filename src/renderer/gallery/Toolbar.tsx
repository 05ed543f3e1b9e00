import { LoaderCircle, Settings2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { AGENT_NAMES } from '../../domain/model/agent'
import type { Case } from '../../domain/model/case'
import type { OpenSkill } from '../../domain/model/skill'
import type { Exhibit } from '../../domain/results/gallery'
import { originLabel } from '../../messages/gallery'
import { progressLabel } from '../../messages/sampling'
import { say } from '../../messages/say'
import { useOneAgent } from '../choices/OneAgent'
import { useForm } from '../choices/form'
import { Button } from '../common/Button'
import { useShortcuts } from '../common/use-shortcuts'
import { engine } from '../connection'
import { act, setStore, useStore } from '../store'
import { useSampler } from './dialogs'
import { setGallery, useGallery } from './state'

const openOptions = (): void => setStore({ dialog: 'sample-case' })
const compare = (): void => setStore({ dialog: 'blind' })
const judge = (): void => setStore({ dialog: 'judge' })

export function SampleButton({ skill, snapshot }: { readonly skill: OpenSkill; readonly snapshot: Case }): ReactNode {
  const progress = useStore((store) => store.engine?.sampling?.progress)
  const isBusy = useStore((store) => store.busy > 0)
  const { samples, baseline } = useForm((form) => form.gallery)
  const choice = useOneAgent('maker')
  const { attempts, start } = useSampler(snapshot)
  if (progress) {
    return (
      <div className="row">
        <LoaderCircle className="spin muted" />
        <span className="muted" role="status" aria-label={say('gallery-screen.sampling')}>
          {progressLabel(progress)}
        </span>
        <Button onClick={() => void act(() => engine.cancelSampling())}>{say('common.cancel')}</Button>
      </div>
    )
  }
  return (
    <div className="row sample">
      <Button
        className="primary"
        disabled={isBusy}
        title={
          choice ? say('gallery-screen.sample.about', { count: attempts, agent: AGENT_NAMES[choice.agent] }) : undefined
        }
        onClick={start && skill.trusted ? () => void act(start) : openOptions}
      >
        {say('gallery-screen.sample.button', { count: samples ?? 0, hasBaseline: baseline })}
      </Button>
      <Button aria-label={say('gallery-screen.sample.options')} onClick={openOptions}>
        <Settings2 />
        {choice && AGENT_NAMES[choice.agent]}
      </Button>
    </div>
  )
}

/** Shown on every case, since the model may be scoring samples that are not on screen. */
export function StopJudging(): ReactNode {
  const asking = useStore((store) => store.engine?.asking)
  return (
    asking?.topic === 'scores' && (
      <Button className="small stop" onClick={() => void engine.cancelQuestion()}>
        <LoaderCircle className="spin" />
        {say('gallery-screen.ask.stop', { count: asking.left })}
      </Button>
    )
  )
}

interface Props {
  /** The case's samples by origin, newest first. */
  readonly origins: ReadonlyMap<string, readonly Exhibit[]>
  readonly origin: string
}

export function Toolbar({ origins, origin }: Props): ReactNode {
  const { isOneAtATime } = useGallery()
  const isJudging = useStore((store) => store.engine?.asking?.topic === 'scores')
  const toggle = (): void => setGallery({ isOneAtATime: !isOneAtATime })
  useShortcuts({ o: toggle, c: compare })
  return (
    <div className="row wrap toolbar">
      <select
        className="field"
        aria-label={say('gallery-screen.group')}
        value={origin}
        onChange={({ target }) => (setGallery({ origin: target.value, exhibitId: null, criterion: 0 }), target.blur())}
      >
        {[...origins].map(([key, own]) => (
          <option key={key} value={key}>
            {own[0] && originLabel(own[0])} ({own.length})
          </option>
        ))}
      </select>
      <Button className="small push" shortcut="O" onClick={toggle}>
        {isOneAtATime ? say('gallery-screen.side-by-side') : say('gallery-screen.one-at-a-time')}
      </Button>
      <Button className="small" shortcut="C" title={say('gallery-screen.blind.hint')} onClick={compare}>
        {say('gallery-screen.blind.button')}
      </Button>
      {isJudging ? (
        <StopJudging />
      ) : (
        <Button className="small" onClick={judge}>
          {say('gallery-screen.ask.button')}
        </Button>
      )}
    </div>
  )
}
