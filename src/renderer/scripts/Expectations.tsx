import { Plus, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { SCRIPT_CHECK_KINDS, type ScriptCheck } from '../../domain/model/script-case'
import { Button } from '../common/Button'

/** Each kind's name, and what its two fields ask for. */
const KINDS: Record<ScriptCheck['kind'], { readonly name: string; readonly at?: string; readonly text?: string }> = {
  stdout: { name: 'stdout contains', text: 'Text, or nothing for an empty stream' },
  stderr: { name: 'stderr contains', text: 'Text, or nothing for an empty stream' },
  json: { name: 'JSON value is', at: 'Path', text: 'Value' },
  file: { name: 'Writes the file', at: 'File name' },
  'file-text': { name: 'File contains', at: 'File name', text: 'Text' },
  'no-file': { name: 'Writes no file', at: 'File name' },
}

export function CheckText({ kind, at, text }: ScriptCheck): ReactNode {
  const words = (said: string): ReactNode => <span className="muted">{said}</span>
  if (kind === 'json' || kind === 'file-text')
    return (
      <>
        <code>{at}</code> {words(kind === 'json' ? 'is' : 'contains')} <code>{text}</code>
      </>
    )
  return (
    <>
      {words(KINDS[kind].name)} <code>{at || text}</code>
    </>
  )
}

interface Props {
  readonly checks: readonly ScriptCheck[]
  readonly onChange: (checks: readonly ScriptCheck[]) => void
}

export function Expectations({ checks, onChange }: Props): ReactNode {
  const rows = checks.map((check, index) => {
    const change = (part: Partial<ScriptCheck>): void => onChange(checks.with(index, { ...check, ...part }))
    const { at, text } = KINDS[check.kind]
    return (
      <div key={index} className="row top expectation" role="group" aria-label={`Expectation ${index + 1}`}>
        <select
          className="field"
          aria-label="Kind"
          value={check.kind}
          onChange={({ target }) => change({ kind: SCRIPT_CHECK_KINDS[target.selectedIndex] ?? check.kind })}
        >
          {SCRIPT_CHECK_KINDS.map((kind) => (
            <option key={kind} value={kind}>
              {KINDS[kind].name}
            </option>
          ))}
        </select>
        {at && (
          <input
            className="field mono"
            required
            aria-label={at}
            placeholder={at}
            value={check.at}
            onChange={({ target }) => change({ at: target.value })}
          />
        )}
        {text && (
          <textarea
            className="field mono"
            rows={Math.min(4, check.text.split('\n').length)}
            aria-label={text}
            placeholder={text}
            value={check.text}
            onChange={({ target }) => change({ text: target.value })}
          />
        )}
        <Button className="quiet" aria-label="Remove" onClick={() => onChange(checks.toSpliced(index, 1))}>
          <X />
        </Button>
      </div>
    )
  })
  return (
    <>
      {rows}
      <div>
        <Button className="quiet small" onClick={() => onChange([...checks, { kind: 'stdout', at: '', text: '' }])}>
          <Plus /> Add an expectation
        </Button>
      </div>
    </>
  )
}
