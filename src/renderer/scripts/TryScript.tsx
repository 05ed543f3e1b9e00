import { useState, type FormEvent, type ReactNode } from 'react'
import type { ScriptInput } from '../../domain/contract/calls'
import type { ScriptTry } from '../../domain/model/scripts'
import { Button } from '../common/Button'
import { wordsOf } from '../../domain/model/command-line'
import { engine } from '../connection'
import { act, showDone, showProblem } from '../store'

interface Tried {
  readonly input: ScriptInput
  readonly trial: ScriptTry
}

function Outcome({ input, trial: { exitCode, stopped, stdout, stderr, files } }: Tried): ReactNode {
  const stream = stdout.trim() ? 'stdout' : 'stderr'
  const [text, setText] = useState(({ stdout, stderr }[stream].trim().split('\n')[0] ?? '').slice(0, 200))
  const [isSaved, setSaved] = useState(false)

  async function save(code: number): Promise<void> {
    const written = files.length > 0 && {
      files: Object.fromEntries(files.slice(0, 20).map((name) => [name, true] as const)),
    }
    await engine.saveScriptCase(input, { exit_code: code, ...(text && { [stream]: [text] }), ...written })
    setSaved(true)
    showDone('Saved to tests/scripts.yaml')
  }
  return (
    <div className="card">
      <div className="item result" role="status" aria-label="Result">
        <strong>{stopped ?? `It exited with ${exitCode}.`}</strong>
        {stdout && <pre>{stdout}</pre>}
        {stderr && <pre className="toned fail">{stderr}</pre>}
        {files.length > 0 && <p className="muted">It wrote {files.join(', ')}.</p>}
      </div>
      {exitCode !== null && (
        <div className="item row">
          <label htmlFor="expected-text" className="muted">
            Expect in {stream}
          </label>
          <input
            id="expected-text"
            className="field grow"
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
          <Button disabled={isSaved} onClick={() => void act(() => save(exitCode))}>
            Save as a case
          </Button>
        </div>
      )}
    </div>
  )
}

export function TryScript({ scripts }: { readonly scripts: readonly string[] }): ReactNode {
  const [tried, setTried] = useState<Tried | 'running'>()

  function run(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault()
    const form = new FormData(event.currentTarget)
    const field = (name: string): string => form.get(name) as string
    const [stdin, fixtures] = [field('stdin'), wordsOf(field('fixtures'))]
    const input = {
      script: field('script'),
      args: wordsOf(field('args')),
      ...(stdin && { stdin }),
      ...(fixtures.length > 0 && { fixtures }),
    }
    setTried('running')
    engine.tryScript(input).then(
      (trial) => setTried({ input, trial }),
      (error: unknown) => {
        setTried(undefined)
        showProblem(error)
      },
    )
  }
  return (
    <section className="stack" aria-label="Try a script">
      <h2>Try a script, on a copy</h2>
      <form className="stack" onSubmit={run}>
        <select className="field" name="script" aria-label="Script">
          {scripts.map((path) => (
            <option key={path}>{path}</option>
          ))}
        </select>
        <input
          className="field"
          name="args"
          aria-label="Arguments"
          placeholder="Arguments, with quotes round any that has a space"
        />
        <textarea className="field" name="stdin" rows={2} aria-label="Standard input" placeholder="Standard input" />
        <div className="row">
          <input
            className="field"
            name="fixtures"
            aria-label="Fixtures"
            placeholder="Files of the skill to put in its working folder"
          />
          <Button type="submit" className="primary" disabled={tried === 'running'}>
            Run script
          </Button>
        </div>
      </form>
      {typeof tried === 'object' && <Outcome {...tried} />}
    </section>
  )
}
