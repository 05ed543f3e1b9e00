import { useState, type ReactNode } from 'react'
import { say } from '../../messages/say'
import { closeDialog, Dialog } from '../common/Dialog'
import { LineForm } from '../common/LineForm'
import { Toggle } from '../common/fields'
import { engine } from '../connection'
import { act } from '../store'

export function TesterDialog({ tester }: { readonly tester: string }): ReactNode {
  const [isAnother, setAnother] = useState(false)
  return (
    <Dialog title={say('shell.tester')}>
      <p className="muted">{say('shell.tester.about')}</p>
      <LineForm
        label={say('shell.tester.name')}
        action={say('common.save')}
        initial={tester}
        onSubmit={(name) => act(() => engine.setTester(name, isAnother).then(closeDialog))}
      />
      <Toggle
        label={say('shell.tester.another', { tester })}
        about={say('shell.tester.another.about')}
        value={isAnother}
        onChange={setAnother}
      />
    </Dialog>
  )
}
