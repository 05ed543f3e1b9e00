import { X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { ReleaseView } from '../../domain/contract'
import { groupAgents } from '../../domain/contract/agent-groups'
import { AGENT_NAMES, CLI_AGENT_IDS } from '../../domain/model/agent'
import type { OpenSkill } from '../../domain/model/skill'
import type { TargetChoice, WrittenTarget } from '../../domain/model/target'
import { targetLabel } from '../../messages/cell'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { closeDialog, Dialog } from '../common/Dialog'
import { TextField, Toggle } from '../common/fields'
import { engine } from '../connection'
import { act, useStore } from '../store'

const FLAGS = {
  send_descriptions: 'overview.configurations.send-descriptions',
  allow_commands: 'overview.configurations.allow-commands',
  run_unconfined: 'overview.configurations.no-sandbox',
} as const

/** Null where skillwalk.yaml has no way to say it, as for a rule that was typed. */
function writtenAs({ agent: { agent, model, effort }, setup }: TargetChoice): WrittenTarget | null {
  const id = CLI_AGENT_IDS.find((each) => each === agent)
  if (!id || (setup.rule && !setup.ruleFile)) return null
  return {
    ...{ agent: id, model: model ?? '', effort: effort ?? '', setup: setup.kind, with: setup.neighbours },
    ...{ rule: setup.ruleFile ?? '', mcp: setup.mcpFile ?? '' },
    ...{
      send_descriptions: setup.sendsDescriptions,
      allow_commands: setup.allowsCommands,
      run_unconfined: setup.allowsUnconfined,
    },
  }
}

/** Without what is blank or the default, so that the file says only what was chosen. */
function tidiedTarget(target: WrittenTarget): WrittenTarget {
  const entries = Object.entries({ ...target, with: target.with?.map((path) => path.trim()).filter(Boolean) })
  const isSaid = ([key, value]: [string, unknown]): boolean =>
    Array.isArray(value) ? value.length > 0 : Boolean(value) && !(key === 'setup' && value === 'clean')
  return { agent: target.agent, ...Object.fromEntries(entries.filter(isSaid)) }
}

interface EntryProps {
  readonly target: WrittenTarget
  /** Null removes the target. */
  readonly onChange: (target: WrittenTarget | null) => void
}

function Entry({ target, onChange }: EntryProps): ReactNode {
  const name = AGENT_NAMES[target.agent]
  const takesEffort = useStore((store) => store.agents?.find(({ id }) => id === target.agent)?.takesEffort)
  const edit = (change: Partial<WrittenTarget>): void => onChange({ ...target, ...change })
  const field = (key: 'model' | 'effort' | 'rule' | 'mcp', label: string, placeholder: string): ReactNode => (
    <TextField
      {...{ label, placeholder }}
      value={target[key] ?? ''}
      onChange={(text) => edit({ [key]: text.trimStart() })}
    />
  )
  const { agent, model, effort, ...setup } = tidiedTarget(target)
  const [startsOpen] = useState(Object.keys(setup).length > 0)
  return (
    <li className="item stack" aria-label={name}>
      <div className="row bottom">
        <strong className="name">{name}</strong>
        {field('model', say('common.model'), say('overview.configurations.default'))}
        {takesEffort && field('effort', say('overview.configurations.effort'), say('overview.configurations.default'))}
        <Button
          className="quiet"
          aria-label={say('overview.configurations.remove', { name })}
          onClick={() => onChange(null)}
        >
          <X />
        </Button>
      </div>
      <details open={startsOpen}>
        <summary className="link">{say('overview.configurations.settings')}</summary>
        <div className="stack">
          <label className="stack labelled">
            <span className="caption">{say('overview.configurations.other-skills')}</span>
            <textarea
              className="field"
              rows={2}
              placeholder={say('overview.configurations.other-skills-example')}
              value={target.with?.join('\n') ?? ''}
              onChange={(event) => edit({ with: event.target.value.split('\n') })}
            />
          </label>
          <div className="row">
            {field('rule', say('overview.configurations.rule'), say('overview.configurations.text-file'))}
            {field('mcp', say('overview.configurations.mcp'), say('overview.configurations.json-file'))}
          </div>
          <Toggle
            label={say('overview.configurations.keep-own')}
            about=""
            value={target.setup === 'mine'}
            onChange={(isMine) => edit({ setup: isMine ? 'mine' : 'clean' })}
          />
          {(Object.keys(FLAGS) as (keyof typeof FLAGS)[]).map((key) => (
            <Toggle
              key={key}
              label={say(FLAGS[key])}
              about=""
              value={target[key] ?? false}
              onChange={(isOn) => edit({ [key]: isOn })}
            />
          ))}
        </div>
      </details>
    </li>
  )
}

export function TargetsDialog({
  release,
  skill,
}: {
  readonly release: ReleaseView
  readonly skill: OpenSkill
}): ReactNode {
  const isBusy = useStore((store) => store.busy > 0)
  // A removed entry becomes null, so that the others keep their React keys.
  const [entries, setEntries] = useState<readonly (WrittenTarget | null)[]>(skill.targets.map(({ written }) => written))
  const tried = release.targets.flatMap((target) => {
    const choice = release.choices[target.key]
    const written = choice && target.scope !== 'declared' && writtenAs(choice)
    return written ? [[targetLabel(target), written] as const] : []
  })
  const { usable, broken, missing } = groupAgents(useStore((store) => store.agents) ?? [])
  // A release may be for an agent that only a colleague or CI has.
  const [showsAll, setShowsAll] = useState(false)
  const isFolded = !showsAll && usable.length > 0 && missing.length > 0
  const listed = [...usable, ...broken, ...(isFolded ? [] : missing)]
  const offers = new Map([...listed.map(({ id, name }) => [name, { agent: id }] as const), ...tried])
  const save = (): Promise<void> =>
    engine.setTargets(entries.flatMap((each) => (each ? [tidiedTarget(each)] : []))).then(closeDialog)
  return (
    <Dialog title={say('overview.configurations')}>
      <p className="muted">{say('overview.configurations.about')}</p>
      <ul className="card target-list" hidden={!entries.some(Boolean)}>
        {entries.map(
          (each, index) =>
            each && (
              <Entry key={index} target={each} onChange={(changed) => setEntries(entries.with(index, changed))} />
            ),
        )}
      </ul>
      <div className="row wrap" role="group" aria-label={say('overview.configurations.add')}>
        <span className="muted">{say('common.add')}</span>
        {[...offers].map(([label, written]) => (
          <Button key={label} className="small" onClick={() => setEntries([...entries, written])}>
            {label}
          </Button>
        ))}
        {isFolded && (
          <button type="button" className="link" onClick={() => setShowsAll(true)}>
            {say('agents.show-missing')}
          </button>
        )}
      </div>
      <div className="row">
        <Button className="push" onClick={closeDialog}>
          {say('common.cancel')}
        </Button>
        <Button className="primary" disabled={isBusy} onClick={() => void act(save)}>
          {say('common.save')}
        </Button>
      </div>
    </Dialog>
  )
}
