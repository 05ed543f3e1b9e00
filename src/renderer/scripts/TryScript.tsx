import { LoaderCircle } from 'lucide-react'
import { useState, type FormEvent, type ReactNode } from 'react'
import type { ScriptInput, ScriptTrial } from '../../domain/model/script-case'
import { phrase } from '../../messages/phrase'
import { say, words } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { engine } from '../connection'
import { act, showProblem } from '../store'
import { InputFields } from './InputFields'
import { SaveCase } from './SaveCase'

interface Tried {
  readonly input: ScriptInput
  readonly trial: ScriptTrial
}

function Outcome({ input, trial: { exitCode, stopped, stdout, stderr, files, problem, offers } }: Tried): ReactNode {
  return (
    <div className="card">
      <div className="item result" role="status" aria-label={say('scripts-screen.try.result')}>
        <strong>{words(stopped ?? phrase('scripts-screen.try.exited', { exitCode }))}</strong>
        {problem && <Callout tone="warn" problem={problem} />}
        {stdout && <pre>{stdout}</pre>}
        {stderr && <pre className="toned fail">{stderr}</pre>}
        {files.length > 0 && <p className="muted">{say('scripts-screen.try.wrote', { files })}</p>}
      </div>
      {exitCode !== null && !problem && <SaveCase {...{ input, exitCode, offers }} />}
    </div>
  )
}

export function TryScript({ scripts }: { readonly scripts: readonly string[] }): ReactNode {
  const [input, setInput] = useState<ScriptInput>({ script: scripts[0] ?? '', args: [], stdin: '', fixtures: [] })
  const [tried, setTried] = useState<Tried | 'running' | null>(null)

  function run(event: FormEvent): void {
    event.preventDefault()
    setTried('running')
    engine.tryScript(input).then(
      (trial) => setTried(trial && { input, trial }),
      (error: unknown) => {
        setTried(null)
        showProblem(error)
      },
    )
  }
  return (
    <section className="stack" aria-label={say('scripts-screen.try')}>
      <h2>{say('scripts-screen.try.title')}</h2>
      <form className="stack" onSubmit={run}>
        <InputFields {...{ scripts, input }} onChange={(change) => setInput({ ...input, ...change })} />
        <div className="row">
          <Button type="submit" className="primary" disabled={tried === 'running'}>
            {say('scripts-screen.try.run')}
          </Button>
          {tried === 'running' && (
            <>
              <Button onClick={() => void act(() => engine.cancelTry())}>{say('common.cancel')}</Button>
              <LoaderCircle className="spin muted" />
            </>
          )}
        </div>
      </form>
      {tried && tried !== 'running' && <Outcome {...tried} />}
    </section>
  )
}
