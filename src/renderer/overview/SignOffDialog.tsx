import { useState, type ReactNode } from 'react'
import type { Release } from '../../domain/gate/release'
import { LIMITS } from '../../domain/model/limits'
import { revisionLabel } from '../../domain/model/skill'
import { counted } from '../../messages/amounts'
import { blockerText } from '../../messages/blocker'
import { words } from '../../messages/say'
import { Button } from '../common/Button'
import { closeDialog, Dialog } from '../common/Dialog'
import { TextField } from '../common/fields'
import { engine } from '../connection'
import { act, useStore } from '../store'

export function SignOffDialog({ release, tester }: { readonly release: Release; readonly tester: string }): ReactNode {
  // As the tester first saw it: the engine refuses if that has changed.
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
    <Dialog title={`Sign off ${revisionLabel(revision)}`}>
      <p className="muted">
        It is pinned to this revision, and never changes. Raising the version afterwards leaves it standing.
      </p>
      <TextField label="Your name" maxLength={100} value={name} onChange={setName} />
      <label className="stack labelled">
        <span className="caption">Note</span>
        <textarea
          className="field"
          rows={3}
          maxLength={LIMITS.noteCharacters}
          value={note}
          onChange={({ target }) => setNote(target.value)}
        />
      </label>
      {blockers.length > 0 && (
        <strong>To sign now, give a reason to waive {blockers.length > 1 ? 'each blocker' : 'the blocker'}.</strong>
      )}
      {blockers.map((blocker) => (
        <TextField
          key={blocker.id}
          label={words(blockerText(blocker).message)}
          placeholder="Why it need not hold up the release"
          value={reasons[blocker.id] ?? ''}
          onChange={(reason) => setReasons({ ...reasons, [blocker.id]: reason })}
        />
      ))}
      <div className="row">
        <Button className="push" onClick={closeDialog}>
          Cancel
        </Button>
        <Button className="primary" disabled={!isComplete || isBusy} onClick={() => void act(sign)}>
          {blockers.length > 0 ? `Sign with ${counted(blockers.length, 'waiver')}` : 'Sign'}
        </Button>
      </div>
    </Dialog>
  )
}
