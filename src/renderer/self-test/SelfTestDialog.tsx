import { Check, Circle, LoaderCircle, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { AGENT_NAMES } from '../../domain/model/agent'
import { linksOf, type Link } from '../../domain/model/self-test'
import { phrase } from '../../messages/phrase'
import { say, words } from '../../messages/say'
import { selfTestSummary } from '../../messages/self-test'
import { Button } from '../common/Button'
import { ProblemText } from '../common/Callout'
import { Dialog } from '../common/Dialog'
import { TextField } from '../common/fields'
import { saveFile } from '../common/save-file'
import { engine, refreshAgents } from '../connection'
import { act, setStore, showDone, showProblem, useStore, type SelfTestOpening } from '../store'

const ICONS = { passed: Check, failed: X, 'not-tried': Circle }
const TONES = { passed: 'pass', failed: 'fail', 'not-tried': 'plain' }

interface LinkProps {
  readonly link: Link
  readonly isAtWork: boolean
  readonly isOver: boolean
}

function LinkRow({ link: { id, result, detail, problem }, isAtWork, isOver }: LinkProps): ReactNode {
  const Icon = ICONS[result]
  const isTried = result !== 'not-tried'
  return (
    <li className="item row top">
      {isAtWork ? (
        <LoaderCircle className="spin muted" />
      ) : (
        <Icon
          className={`toned ${TONES[result]}`}
          {...(isTried && { role: 'img', 'aria-label': say(`link.${result}`) })}
        />
      )}
      <strong>{say(`link.${id}`)}</strong>
      {problem ? (
        <ProblemText problem={problem} />
      ) : (
        <span className="muted grow">{detail === null ? isOver && say('link.not-tried') : words(detail)}</span>
      )}
    </li>
  )
}

async function saveReport(): Promise<void> {
  const path = await saveFile(await engine.reportSelfTest())
  if (path) showDone(phrase('self-test-screen.saved', { path }))
}

export default function SelfTestDialog({ selfTestOf: choice, over }: SelfTestOpening): ReactNode {
  const { agent } = choice
  const name = AGENT_NAMES[agent]
  const test = useStore(({ engine }) => (engine?.selfTest?.agent === agent ? engine.selfTest : null))
  const [model, setModel] = useState(choice.model ?? '')
  const isRunning = test?.result === 'running'
  const isOver = test !== null && !isRunning
  const links = test?.links ?? linksOf({})
  const next = isRunning && links.find(({ result }) => result === 'not-tried')
  const close = (): void => setStore({ dialog: over })
  function start(): void {
    setStore({ notice: null })
    // Not through `act`, which would hold up every other start for as long as this takes.
    engine.runSelfTest({ ...choice, model: model.trim() || null }).then(({ version }) => {
      if (version !== useStore.getState().agents?.find(({ id }) => id === agent)?.version) refreshAgents(true)
    }, showProblem)
  }

  return (
    <Dialog title={say('self-test-screen.title', { name })} className="self-test" onClose={close}>
      <p className="muted">{say('self-test.notice', { name })}</p>
      <TextField
        label={say('common.model')}
        placeholder={say('effort.default')}
        value={model}
        disabled={isRunning}
        onChange={setModel}
      />
      <ol className="card" aria-label={say('self-test-screen.steps')}>
        {links.map((link) => (
          <LinkRow key={link.id} link={link} isAtWork={link === next} isOver={isOver} />
        ))}
      </ol>
      <p role="status" className={test?.result === 'passed' ? 'toned pass' : 'muted'}>
        {test && selfTestSummary(test)}
      </p>
      <div className="row">
        {isOver && <Button onClick={() => void act(saveReport)}>{say('self-test-screen.report')}</Button>}
        {isRunning && <Button onClick={() => void act(() => engine.cancelSelfTest())}>{say('common.cancel')}</Button>}
        <Button className={test?.result === 'passed' ? 'push primary' : 'push'} onClick={close}>
          {say('common.close')}
        </Button>
        <Button className={test?.result === 'passed' ? '' : 'primary'} disabled={isRunning} onClick={start}>
          {isOver ? say('self-test-screen.send-again') : say('self-test-screen.send')}
        </Button>
      </div>
    </Dialog>
  )
}
