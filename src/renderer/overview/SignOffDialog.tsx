import { useState, type ReactNode } from 'react'
import type { Release } from '../../domain/gate/release'
import { LIMITS } from '../../domain/model/limits'
import { revisionLabel } from '../../domain/model/skill'
import { blockerText } from '../../messages/blocker'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Prose } from '../common/Said'
import { closeDialog, Dialog } from '../common/Dialog'
import { TextField } from '../common/fields'
import { engine } from '../connection'
import { act, useStore } from '../store'

export function SignOffDialog({ release, tester }: { readonly release: Release; readonly tester: string }): ReactNode {
  // Keep the release as the tester first saw it. The engine refuses to sign if it has changed since.
  const [{ revision, gate }] = useState(release)
  const [name, setName] = useState(tester)
  const [note, setNote] = useState('')
  const [reasons, setReasons] = useState<Readonly<Record<string, string>>>({})
  const isBusy = useStore((store) => store.busy > 0)
  const { blockers } = gate
  if (!revision) return null
  const isComplete = name.trim() !== '' && blockers.every(({ id }) => reasons[id]?.trim())
  const sign = (): Promise<void> =>
    engine.signOff(revision.id, { tester: name, note }, Object.entries(reasons)).then(closeDialog)
  return (
    <Dialog title={say('overview.sign.title', { version: revisionLabel(revision) })}>
      <p className="muted">{say('overview.sign.about')}</p>
      <TextField label={say('overview.sign.name')} maxLength={100} value={name} onChange={setName} />
      <label className="stack labelled">
        <span className="caption">{say('common.note')}</span>
        <textarea
          className="field"
          rows={3}
          maxLength={LIMITS.noteCharacters}
          value={note}
          onChange={({ target }) => setNote(target.value)}
        />
      </label>
      {blockers.length > 0 && <strong>{say('overview.sign.waive', { count: blockers.length })}</strong>}
      {blockers.map((blocker) => (
        <TextField
          key={blocker.id}
          label={<Prose text={blockerText(blocker).message} />}
          placeholder={say('overview.sign.reason')}
          value={reasons[blocker.id] ?? ''}
          onChange={(reason) => setReasons({ ...reasons, [blocker.id]: reason })}
        />
      ))}
      <div className="row">
        <Button className="push" onClick={closeDialog}>
          {say('common.cancel')}
        </Button>
        <Button className="primary" disabled={!isComplete || isBusy} onClick={() => void act(sign)}>
          {say('overview.sign.button', { count: blockers.length })}
        </Button>
      </div>
    </Dialog>
  )
}
