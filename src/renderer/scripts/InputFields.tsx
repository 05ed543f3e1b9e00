import { useState, type ReactNode } from 'react'
import { lineOf, wordsOf } from '../../domain/model/command-line'
import type { ScriptInput } from '../../domain/model/script-case'
import { say } from '../../messages/say'
import { TextField } from '../common/fields'

interface WordsProps {
  readonly label: string
  readonly placeholder: string
  readonly words: readonly string[]
  readonly onChange: (words: string[]) => void
}

/** Keeps the line as it is typed, with its spaces and unfinished quotes. */
function WordsField({ words, onChange, ...rest }: WordsProps): ReactNode {
  const [line, setLine] = useState(lineOf(words))
  return <TextField value={line} onChange={(typed) => (setLine(typed), onChange(wordsOf(typed)))} {...rest} />
}

interface Props {
  readonly scripts: readonly string[]
  readonly input: ScriptInput
  readonly onChange: (change: Partial<ScriptInput>) => void
}

export function InputFields({ scripts, input, onChange }: Props): ReactNode {
  return (
    <>
      <label className="stack labelled">
        <span className="caption">{say('scripts-screen.script')}</span>
        <select className="field" value={input.script} onChange={({ target }) => onChange({ script: target.value })}>
          {[...new Set([...scripts, input.script])].map((path) => (
            <option key={path}>{path}</option>
          ))}
        </select>
      </label>
      <div className="row">
        <WordsField
          label={say('scripts-screen.arguments')}
          placeholder={say('scripts-screen.arguments-hint')}
          words={input.args}
          onChange={(args) => onChange({ args })}
        />
        <WordsField
          label={say('scripts-screen.fixtures')}
          placeholder={say('scripts-screen.fixtures-hint')}
          words={input.fixtures}
          onChange={(fixtures) => onChange({ fixtures })}
        />
      </div>
      <label className="stack labelled">
        <span className="caption">{say('scripts-screen.stdin')}</span>
        <textarea
          className="field"
          rows={2}
          value={input.stdin}
          onChange={({ target }) => onChange({ stdin: target.value })}
        />
      </label>
    </>
  )
}
