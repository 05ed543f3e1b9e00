import { LoaderCircle } from 'lucide-react'
import { useState, type FormEvent, type ReactNode } from 'react'
import type { ScriptInput, ScriptTrial } from '../../domain/model/script-case'
import { words } from '../../messages/say'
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
      <div className="item result" role="status" aria-label="Result">
        <strong>{words(stopped ?? `It exited with ${exitCode}.`)}</strong>
        {problem && <Callout tone="warn" problem={problem} />}
        {stdout && <pre>{stdout}</pre>}
        {stderr && <pre className="toned fail">{stderr}</pre>}
        {files.length > 0 && <p className="muted">It wrote {files.join(', ')}.</p>}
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
    <section className="stack" aria-label="Try a script">
      <h2>Try a script, on a copy</h2>
      <form className="stack" onSubmit={run}>
        <InputFields {...{ scripts, input }} onChange={(change) => setInput({ ...input, ...change })} />
        <div className="row">
          <Button type="submit" className="primary" disabled={tried === 'running'}>
            Run script
          </Button>
          {tried === 'running' && (
            <>
              <Button onClick={() => void act(() => engine.cancelTry())}>Cancel</Button>
              <LoaderCircle className="spin muted" />
            </>
          )}
        </div>
      </form>
      {tried && tried !== 'running' && <Outcome {...tried} />}
    </section>
  )
}
