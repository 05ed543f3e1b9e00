import { ChevronRight, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { LIMITS } from '../../domain/model/limits'
import type { SetupChoice } from '../../domain/model/plan'
import { setupChoiceLabel } from '../../messages/setup'
import { Button } from '../common/Button'
import { TextField, Toggle } from '../common/fields'
import { desktop } from '../connection'
import { setForm, useForm } from './form'

const KINDS: Record<SetupChoice['kind'], string> = {
  clean: 'Your other skills, memory and MCP servers are hidden.',
  mine: 'They stay, and compete for the prompt as they do every day.',
}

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
        {/* Added on leaving the field too: a path that is typed and forgotten would silently not be staged. */}
        <TextField
          label="Neighbour skills"
          placeholder="The folder of a skill to stage beside this one"
          value={typed}
          onChange={setTyped}
          onBlur={() => add(typed.trim())}
          onKeyDown={(event) => event.key === 'Enter' && (event.preventDefault(), add(typed.trim()))}
        />
        {desktop && <Button onClick={() => void desktop?.chooseFolder().then(add)}>Choose…</Button>}
      </div>
      {folders.map((folder) => (
        <div key={folder} className="row">
          <span className="mono grow">{folder}</span>
          <Button
            className="quiet small"
            aria-label={`Leave out ${folder}`}
            onClick={() => edit({ neighbours: folders.filter((each) => each !== folder) })}
          >
            <X />
          </Button>
        </div>
      ))}
    </div>
  )
}

export function SetupFields({ isHeadless = false }: { readonly isHeadless?: boolean }): ReactNode {
  const setup = useForm((form) => form.setup)
  return (
    <details className="card setup">
      <summary className="item row">
        <ChevronRight className="muted" />
        <strong>Set-up</strong>
        <span className="muted ellipsis">
          {setupChoiceLabel({ ...setup, allowsCommands: isHeadless && setup.allowsCommands })}
        </span>
      </summary>
      <div className="stack body">
        <div className="stack" role="radiogroup" aria-label="Set-up">
          {(['clean', 'mine'] as const).map((kind) => (
            <label key={kind} className="row top toggle">
              <input type="radio" name="setup" checked={setup.kind === kind} onChange={() => edit({ kind })} />
              <span className="grow">
                {kind === 'clean' ? 'Clean.' : 'Mine.'} <span className="muted">{KINDS[kind]}</span>
              </span>
            </label>
          ))}
        </div>
        <Neighbours folders={setup.neighbours} />
        <label className="stack labelled">
          <span className="caption">Routing rule</span>
          <textarea
            className="field"
            rows={2}
            placeholder="Staged as the workspace’s AGENTS.md, CLAUDE.md or GEMINI.md"
            maxLength={LIMITS.noteCharacters}
            value={setup.rule}
            onChange={({ target }) => edit({ rule: target.value, ruleFile: null })}
          />
        </label>
        <TextField
          label="MCP servers"
          placeholder="The path of a JSON file with “mcpServers”"
          value={setup.mcpFile ?? ''}
          onChange={(text) => edit({ mcpFile: text || null })}
        />
        <Toggle
          label="Always send descriptions."
          about="For an agent that by default tells the model names alone."
          value={setup.sendsDescriptions}
          onChange={(sendsDescriptions) => edit({ sendsDescriptions })}
        />
        <Toggle
          label="Run generated code even if it cannot be confined."
          about="A case’s commands then have your files and the network."
          value={setup.allowsUnconfined}
          onChange={(allowsUnconfined) => edit({ allowsUnconfined })}
        />
        {isHeadless && (
          <Toggle
            label="Allow any command and the network."
            about="Otherwise the agent gets its workspace and the skill’s scripts."
            value={setup.allowsCommands}
            onChange={(allowsCommands) => edit({ allowsCommands })}
          />
        )}
      </div>
    </details>
  )
}
