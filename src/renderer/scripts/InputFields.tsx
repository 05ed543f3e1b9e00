import { useState, type ReactNode } from 'react'
import { lineOf, wordsOf } from '../../domain/model/command-line'
import type { ScriptInput } from '../../domain/model/script-case'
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
        <span className="caption">Script</span>
        <select className="field" value={input.script} onChange={({ target }) => onChange({ script: target.value })}>
          {[...new Set([...scripts, input.script])].map((path) => (
            <option key={path}>{path}</option>
          ))}
        </select>
      </label>
      <div className="row">
        <WordsField
          label="Arguments"
          placeholder="Quote any that has a space"
          words={input.args}
          onChange={(args) => onChange({ args })}
        />
        <WordsField
          label="Fixtures"
          placeholder="Files of the skill that it reads"
          words={input.fixtures}
          onChange={(fixtures) => onChange({ fixtures })}
        />
      </div>
      <label className="stack labelled">
        <span className="caption">Standard input</span>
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
