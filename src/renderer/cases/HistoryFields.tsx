import { useState, type ReactNode } from 'react'
import type { Commit, FileChanges, History } from '../../domain/model/workspace'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { TextField } from '../common/fields'
import { Remove } from './ExpectationFields'

interface Props<Value> {
  readonly value: Value
  readonly onChange: (value: Value) => void
}

type Row = readonly [path: string, text: string | null]

function ChangeFields({ value = {}, onChange }: Props<FileChanges | undefined>): ReactNode {
  // While a path is typed it may be another row's for a moment, which a map could not hold.
  const [typed, setTyped] = useState<readonly Row[]>([])
  if (typeof value === 'string')
    return <TextField label={say('workspaces.form.folder')} value={value} onChange={onChange} />
  const rows = JSON.stringify(Object.fromEntries(typed)) === JSON.stringify(value) ? typed : Object.entries(value)
  function change(next: readonly Row[]): void {
    setTyped(next)
    onChange(Object.fromEntries(next))
  }
  return (
    <>
      {rows.map(([path, text], index) => (
        <div key={index} className="row top changed-file">
          <input
            className="field"
            aria-label={say('workspaces.form.path')}
            placeholder={say('workspaces.form.path')}
            spellCheck={false}
            autoFocus={path === ''}
            value={path}
            onChange={({ target }) => change(rows.with(index, [target.value, text]))}
          />
          <textarea
            className="field growing"
            aria-label={say('workspaces.form.content')}
            placeholder={say(text === null ? 'workspaces.form.deleted' : 'workspaces.form.content')}
            spellCheck={false}
            value={text ?? ''}
            onChange={({ target }) => change(rows.with(index, [path, target.value]))}
          />
          <Remove what={path} onClick={() => change(rows.toSpliced(index, 1))} />
        </div>
      ))}
      <Button className="adder small" onClick={() => change([...rows, ['', '']])}>
        {say('workspaces.form.add-file')}
      </Button>
    </>
  )
}

function CommitFields({ value, onChange }: Props<Commit>): ReactNode {
  return (
    <>
      <textarea
        className="field growing"
        aria-label={say('workspaces.form.message')}
        placeholder={say('workspaces.form.message')}
        autoFocus={value.message === ''}
        value={value.message}
        onChange={({ target }) => onChange({ ...value, message: target.value })}
      />
      <div className="row">
        {(['branch', 'tag'] as const).map((key) => (
          <TextField
            key={key}
            label={say(`workspaces.form.${key}`)}
            value={value[key] ?? ''}
            onChange={(text) => onChange({ ...value, [key]: text })}
          />
        ))}
      </div>
      <ChangeFields value={value.files} onChange={(files) => onChange({ ...value, files })} />
    </>
  )
}

/** The keys that have no field here, such as `merge`, are kept as they are written. */
export function HistoryFields({ value, onChange }: Props<History>): ReactNode {
  const { commits = [] } = value
  return (
    <>
      {commits.map((commit, index) => {
        const name = say('workspaces.form.commit', { number: index + 1 })
        return (
          <section key={index} className="stack history-step" aria-label={name}>
            <div className="row">
              <span className="caption grow">{name}</span>
              <Remove what={name} onClick={() => onChange({ ...value, commits: commits.toSpliced(index, 1) })} />
            </div>
            <CommitFields
              value={commit}
              onChange={(next) => onChange({ ...value, commits: commits.with(index, next) })}
            />
          </section>
        )
      })}
      <Button className="adder" onClick={() => onChange({ ...value, commits: [...commits, { message: '' }] })}>
        {say('workspaces.form.add-commit')}
      </Button>
      <TextField
        label={say('workspaces.form.origin')}
        placeholder={say('workspaces.form.origin-hint')}
        value={[value.origin ?? []].flat().join(' ')}
        onChange={(text) => onChange({ ...value, origin: text.split(' ') })}
      />
      {(['staged', 'unstaged'] as const).map((key) => (
        <section key={key} className="stack history-step" aria-label={say(`workspaces.form.${key}`)}>
          <span className="caption">{say(`workspaces.form.${key}`)}</span>
          <ChangeFields value={value[key]} onChange={(changes) => onChange({ ...value, [key]: changes })} />
        </section>
      ))}
    </>
  )
}
