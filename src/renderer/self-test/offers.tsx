import './self-test.css'
import { Check, Info, LoaderCircle, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { AgentStatus } from '../../domain/contract'
import type { AgentChoice } from '../../domain/model/plan'
import { offerFor } from '../../domain/model/self-test'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { engine } from '../connection'
import { act, setStore, useStore } from '../store'

interface Props {
  readonly agent: AgentStatus
  /** What the form around it has for this agent. */
  readonly choice?: Pick<AgentChoice, 'model' | 'effort'> | undefined
}

function open({ agent, choice }: Props): void {
  const selfTestOf = { agent: agent.id, model: choice?.model ?? null, effort: choice?.effort ?? null }
  setStore(({ dialog }) => ({ dialog: { selfTestOf, over: dialog } }))
}

/** It shows how the last self-test of this version went. */
export function SelfTestButton(props: Props): ReactNode {
  const { id, version } = props.agent
  const last = useStore((store) => store.engine?.home.selfTested[id])
  const isRunning = useStore(({ engine }) => engine?.selfTest?.agent === id && engine.selfTest.result === 'running')
  const result = !isRunning && last?.version === version && last.result
  return (
    <Button className="small self-test-button" onClick={() => open(props)}>
      {isRunning && <LoaderCircle className="spin" role="img" aria-label={say('self-test-screen.running')} />}
      {result === 'passed' && <Check className="toned pass" role="img" aria-label={say('link.passed')} />}
      {result === 'failed' && <X className="toned fail" role="img" aria-label={say('link.failed')} />}
      {say('self-test-screen.button')}
    </Button>
  )
}

/** One line, until this version has been tested or the tester has said no. */
export function SelfTestOffer(props: Props): ReactNode {
  const { id, version } = props.agent
  const last = useStore((store) => store.engine?.home.selfTested[id])
  const offer = version && offerFor(version, last)
  if (!offer) return null
  return (
    <div className="row self-test-offer">
      <Info className="toned accent" />
      <span className="muted">{say(`self-test.${offer}`)}</span>
      <span className="row">
        <button type="button" className="link" onClick={() => open(props)}>
          {say('self-test-screen.try')}
        </button>
        <button
          type="button"
          className="link muted"
          onClick={() => void act(() => engine.declineSelfTest(id, version))}
        >
          {say('self-test-screen.decline')}
        </button>
      </span>
    </div>
  )
}

/** Those of them whose version has not been tested or declined. */
export function useOffered(agents: readonly AgentStatus[]): AgentStatus[] {
  const tested = useStore((store) => store.engine?.home.selfTested)
  return agents.filter(({ id, version }) => version && offerFor(version, tested?.[id]))
}

/** For two or more agents, one line in place of a line for each. */
export function SelfTestOffers({ agents }: { readonly agents: readonly AgentStatus[] }): ReactNode {
  if (agents.length < 2) return null
  const decline = (): Promise<unknown> =>
    Promise.all(agents.flatMap(({ id, version }) => (version ? engine.declineSelfTest(id, version) : [])))
  return (
    <div className="item row self-test-offer">
      <Info className="toned accent" />
      <span className="muted">{say('agents.untested', { count: agents.length })}</span>
      <button type="button" className="link muted" onClick={() => void act(decline)}>
        {say('self-test-screen.decline')}
      </button>
    </div>
  )
}
