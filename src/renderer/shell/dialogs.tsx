import type { ReactNode } from 'react'
import { Button } from '../common/Button'
import { closeDialog, Dialog } from '../common/Dialog'
import { LineForm } from '../common/LineForm'
import { engine } from '../connection'
import { act } from '../store'

const SHORTCUTS = {
  '1 2 3 4 5': 'Score. The same digit again clears it',
  'P F B': 'Pass, fail or blocked, in place of the suggestion',
  Enter: 'Save, and send the next case',
  N: 'Write a note. Esc leaves it, and Ctrl+Enter saves',
  R: 'Run again, on the skill as it is now',
  E: 'After a miss, invoke the skill explicitly',
  A: 'Tick all that is undecided in the checklist',
  G: 'Make a failed case golden',
  S: 'Skip',
  '↑ ↓': 'Look at another case. Nothing is sent',
  T: 'Try a prompt that is not listed',
  K: 'Keep that prompt as a case',
  M: 'Write a follow-up message',
  F6: 'Move between the terminal and the review',
}

export function ShortcutsDialog(): ReactNode {
  return (
    <Dialog title="Shortcuts">
      <dl className="shortcuts">
        {Object.entries(SHORTCUTS).map(([keys, meaning]) => (
          <div key={keys} className="row">
            <dt className="row">
              {keys.split(' ').map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <p className="muted">In the terminal, Ctrl+C copies when text is selected, and Ctrl+V pastes.</p>
      <Button className="push" onClick={closeDialog}>
        Close
      </Button>
    </Dialog>
  )
}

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
