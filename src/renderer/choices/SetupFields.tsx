import { ChevronRight, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { LIMITS } from '../../domain/model/limits'
import type { SetupChoice } from '../../domain/model/plan'
import { say } from '../../messages/say'
import { setupChoiceLabel } from '../../messages/setup'
import { Button } from '../common/Button'
import { TextField, Toggle } from '../common/fields'
import { desktop } from '../connection'
import { setForm, useForm } from './form'

const edit = (change: Partial<SetupChoice>): void => setForm(({ setup }) => ({ setup: { ...setup, ...change } }))

function Neighbours({ folders }: { readonly folders: readonly string[] }): ReactNode {
  const [typed, setTyped] = useState('')
  const add = (folder: string | null): void => {
    if (folder && !folders.includes(folder)) edit({ neighbours: [...folders, folder] })
    setTyped('')
  }
  return (
    <div className="stack">
      <div className="row bottom">
        {/* Added on leaving the field too: a path that is typed and forgotten would be left out silently. */}
        <TextField
          label={say('choices.neighbours')}
          placeholder={say('choices.neighbours.hint')}
          value={typed}
          onChange={setTyped}
          onBlur={() => add(typed.trim())}
          onKeyDown={(event) => event.key === 'Enter' && (event.preventDefault(), add(typed.trim()))}
        />
        {desktop && <Button onClick={() => void desktop?.chooseFolder().then(add)}>{say('choices.choose')}</Button>}
      </div>
      {folders.map((folder) => (
        <div key={folder} className="row">
          <span className="mono grow">{folder}</span>
          <Button
            className="quiet small"
            aria-label={say('choices.neighbours.remove', { folder })}
            onClick={() => edit({ neighbours: folders.filter((each) => each !== folder) })}
          >
            <X />
          </Button>
        </div>
      ))}
    </div>
  )
}

interface Props {
  readonly isHeadless?: boolean
  /** A whole library takes the place of the neighbours. */
  readonly hasLibrary?: boolean
}

export function SetupFields({ isHeadless = false, hasLibrary = false }: Props): ReactNode {
  const setup = useForm((form) => form.setup)
  return (
    <details className="card setup">
      <summary className="item row">
        <ChevronRight className="muted" />
        <strong>{say('choices.settings')}</strong>
        <span className="muted ellipsis">
          {setupChoiceLabel({ ...setup, allowsCommands: isHeadless && setup.allowsCommands })}
        </span>
      </summary>
      <div className="stack body">
        <div className="stack" role="radiogroup" aria-label={say('choices.settings')}>
          {(['clean', 'mine'] as const).map((kind) => (
            <label key={kind} className="row top toggle">
              <input type="radio" name="setup" checked={setup.kind === kind} onChange={() => edit({ kind })} />
              <span className="grow">
                {say(`choices.kind.${kind}`)} <span className="muted">{say(`choices.kind.${kind}.about`)}</span>
              </span>
            </label>
          ))}
        </div>
        {!hasLibrary && <Neighbours folders={setup.neighbours} />}
        <label className="stack labelled">
          <span className="caption">{say('choices.rule')}</span>
          <textarea
            className="field"
            rows={2}
            placeholder={say('choices.rule.hint')}
            maxLength={LIMITS.noteCharacters}
            value={setup.rule}
            onChange={({ target }) => edit({ rule: target.value, ruleFile: null })}
          />
        </label>
        <TextField
          label={say('choices.mcp')}
          placeholder={say('choices.mcp.hint')}
          value={setup.mcpFile ?? ''}
          onChange={(text) => edit({ mcpFile: text || null })}
        />
        <Toggle
          label={say('choices.descriptions')}
          about={say('choices.descriptions.about')}
          value={setup.sendsDescriptions}
          onChange={(sendsDescriptions) => edit({ sendsDescriptions })}
        />
        <Toggle
          label={say('choices.no-sandbox')}
          about={say('choices.no-sandbox.about')}
          value={setup.allowsUnconfined}
          onChange={(allowsUnconfined) => edit({ allowsUnconfined })}
        />
        {isHeadless && (
          <Toggle
            label={say('choices.commands')}
            about={say('choices.commands.about')}
            value={setup.allowsCommands}
            onChange={(allowsCommands) => edit({ allowsCommands })}
          />
        )}
      </div>
    </details>
  )
}
