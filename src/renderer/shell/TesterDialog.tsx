import type { ReactNode } from 'react'
import { closeDialog, Dialog } from '../common/Dialog'
import { LineForm } from '../common/LineForm'
import { engine } from '../connection'
import { act } from '../store'

export function TesterDialog({ tester }: { readonly tester: string }): ReactNode {
  return (
    <Dialog title="Tester">
      <p className="muted">New reviews carry this name, here and in exported records.</p>
      <LineForm
        label="Your name"
        action="Save"
        initial={tester}
        onSubmit={(name) => act(() => engine.setTester(name).then(closeDialog))}
      />
    </Dialog>
  )
}
