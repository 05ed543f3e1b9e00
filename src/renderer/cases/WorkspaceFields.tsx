import type { ReactNode } from 'react'
import { historyOf, setupOf, type FileChanges, type History, type WrittenWorkspace } from '../../domain/model/workspace'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { TextField } from '../common/fields'
import { Remove } from './ExpectationFields'
import { HistoryFields } from './HistoryFields'

// Not translated: it is written to the case file, and the agent reads it.
const NO_MESSAGE = 'Update'

/** Undefined if no key has a value. */
function filled<Fields extends object>(fields: Fields): Fields | undefined {
  const isBlank = (value: unknown): boolean =>
    value === undefined || (typeof value === 'string' ? !value.trim() : Array.isArray(value) && value.length === 0)
  const kept = Object.entries(fields).filter(([, value]) => !isBlank(value))
  return kept.length > 0 ? (Object.fromEntries(kept) as Fields) : undefined
}

const filledList = (list: WrittenWorkspace['shared']): WrittenWorkspace['shared'] =>
  typeof list === 'object' ? list.flatMap((each) => each.trim() || []) : list

function filledChanges(changes: FileChanges | undefined): FileChanges | undefined {
  if (typeof changes !== 'object') return changes
  const rows = Object.entries(changes).filter(([path, text]) => path || text)
  return rows.length > 0 ? Object.fromEntries(rows) : undefined
}

function filledHistory({ commits, staged, unstaged, ...history }: History): History | true {
  const steps = commits
    ?.flatMap((each) => filled({ ...each, files: filledChanges(each.files) }) ?? [])
    .map((each) => ({ ...each, message: each.message || NO_MESSAGE }))
  const { branch, checkout } = history
  const changes = { staged: filledChanges(staged), unstaged: filledChanges(unstaged) }
  return filled({ branch, commits: steps, origin: filledList(history.origin), checkout, ...changes }) ?? true
}

/** As it is saved, less the fields that were left blank. */
export function filledWorkspace(workspace: WrittenWorkspace | null): WrittenWorkspace | null {
  const { git, setup, shared, plugin } = workspace ?? {}
  const hasCommand = typeof setup !== 'object' || (setup.run ?? setup.script)?.trim()
  const kept = filled({
    git: typeof git === 'object' ? filledHistory(git) : git,
    setup: hasCommand ? setup : undefined,
    shared: filledList(shared),
    plugin,
  })
  return kept ?? null
}

function Switch(props: {
  readonly label: string
  readonly value: boolean | undefined
  readonly onChange: (value: boolean | undefined) => void
}): ReactNode {
  const { label, value, onChange } = props
  return (
    <label className="stack labelled grow">
      <span className="caption">{label}</span>
      <select
        className="field"
        aria-label={label}
        value={String(value ?? '')}
        onChange={({ target }) => onChange(target.value ? target.value === 'true' : undefined)}
      >
        <option value="">{say('workspaces.form.inherit')}</option>
        <option value="true">{say('workspaces.form.on')}</option>
        <option value="false">{say('workspaces.form.off')}</option>
      </select>
    </label>
  )
}

interface Props {
  readonly value: WrittenWorkspace | null
  readonly onChange: (value: WrittenWorkspace | null) => void
}

export function WorkspaceFields({ value, onChange }: Props): ReactNode {
  if (!value) {
    return (
      <Button className="adder" onClick={() => onChange({})}>
        {say('workspaces.form.add')}
      </Button>
    )
  }
  const change = (part: WrittenWorkspace): void => onChange({ ...value, ...part })
  const [history, setup] = [historyOf(value), setupOf(value)]
  const command = setup?.script === undefined ? 'run' : 'script'
  return (
    <section className="stack" aria-label={say('workspaces.form.title')}>
      <div className="row">
        <h2>{say('workspaces.form.title')}</h2>
        <span className="muted grow">{say('workspaces.form.about')}</span>
        <Remove what={say('workspaces.form.title')} onClick={() => onChange(null)} />
      </div>
      <div className="row">
        <Switch label={say('workspaces.form.git')} value={value.git && true} onChange={(git) => change({ git })} />
        <Switch label={say('workspaces.form.plugin')} value={value.plugin} onChange={(plugin) => change({ plugin })} />
      </div>
      {history && <HistoryFields value={history} onChange={(git) => change({ git })} />}
      <TextField
        label={say(command === 'run' ? 'workspaces.form.setup' : 'workspaces.form.setup-script')}
        placeholder={say('workspaces.form.setup-hint')}
        value={setup?.[command] ?? ''}
        onChange={(text) => change({ setup: typeof value.setup === 'object' ? { ...setup, [command]: text } : text })}
      />
      <label className="stack labelled">
        <span className="caption">{say('workspaces.form.shared')}</span>
        <textarea
          className="field growing"
          aria-label={say('workspaces.form.shared')}
          placeholder={say('workspaces.form.shared-hint')}
          spellCheck={false}
          value={[value.shared ?? []].flat().join('\n')}
          onChange={({ target }) => change({ shared: target.value.split('\n') })}
        />
      </label>
    </section>
  )
}
