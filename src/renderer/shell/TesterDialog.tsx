import { useState, type ReactNode } from 'react'
import { closeDialog, Dialog } from '../common/Dialog'
import { LineForm } from '../common/LineForm'
import { Toggle } from '../common/fields'
import { engine } from '../connection'
import { act } from '../store'

export function TesterDialog({ tester }: { readonly tester: string }): ReactNode {
  const [isAnother, setAnother] = useState(false)
  return (
    <Dialog title="Tester">
      <p className="muted">
        New reviews carry this name, here and in exported records. Your earlier reviews stay yours.
      </p>
      <LineForm
        label="Your name"
        action="Save"
        initial={tester}
        onSubmit={(name) => act(() => engine.setTester(name, isAnother).then(closeDialog))}
      />
      <Toggle
        label={`I am not ${tester}.`}
        about="Your verdicts then stand beside theirs, and do not replace them."
        value={isAnother}
        onChange={setAnother}
      />
    </Dialog>
  )
}
