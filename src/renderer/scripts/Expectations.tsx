import { Plus, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { SCRIPT_CHECK_KINDS, type ScriptCheck } from '../../domain/model/script-case'
import { say, type Code } from '../../messages/say'
import { Button } from '../common/Button'
import { Said } from '../common/Said'

/** What each kind's two fields ask for. */
const FIELDS: Record<ScriptCheck['kind'], { readonly at?: Code; readonly text?: Code }> = {
  stdout: { text: 'scripts-screen.field.stream' },
  stderr: { text: 'scripts-screen.field.stream' },
  json: { at: 'scripts-screen.field.path', text: 'scripts-screen.field.value' },
  file: { at: 'scripts-screen.field.file' },
  'file-text': { at: 'scripts-screen.field.file', text: 'scripts-screen.field.text' },
  'no-file': { at: 'scripts-screen.field.file' },
}

export function CheckText({ kind, at, text }: ScriptCheck): ReactNode {
  const values = { at: <code>{at}</code>, text: <code>{text}</code> }
  return <Said code={`scripts-screen.check.${kind}`} values={values} />
}

interface Props {
  readonly checks: readonly ScriptCheck[]
  readonly onChange: (checks: readonly ScriptCheck[]) => void
}

export function Expectations({ checks, onChange }: Props): ReactNode {
  const rows = checks.map((check, index) => {
    const change = (part: Partial<ScriptCheck>): void => onChange(checks.with(index, { ...check, ...part }))
    const { at, text } = FIELDS[check.kind]
    return (
      <div
        key={index}
        className="row top expectation"
        role="group"
        aria-label={say('scripts-screen.expectation', { number: index + 1 })}
      >
        <select
          className="field"
          aria-label={say('scripts-screen.expectation-kind')}
          value={check.kind}
          onChange={({ target }) => change({ kind: SCRIPT_CHECK_KINDS[target.selectedIndex] ?? check.kind })}
        >
          {SCRIPT_CHECK_KINDS.map((kind) => (
            <option key={kind} value={kind}>
              {say(`scripts-screen.kind.${kind}`)}
            </option>
          ))}
        </select>
        {at && (
          <input
            className="field mono"
            required
            aria-label={say(at)}
            placeholder={say(at)}
            value={check.at}
            onChange={({ target }) => change({ at: target.value })}
          />
        )}
        {text && (
          <textarea
            className="field mono"
            rows={Math.min(4, check.text.split('\n').length)}
            aria-label={say(text)}
            placeholder={say(text)}
            value={check.text}
            onChange={({ target }) => change({ text: target.value })}
          />
        )}
        <Button
          className="quiet"
          aria-label={say('common.remove')}
          onClick={() => onChange(checks.toSpliced(index, 1))}
        >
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
          <Plus /> {say('scripts-screen.add-expectation')}
        </Button>
      </div>
    </>
  )
}
