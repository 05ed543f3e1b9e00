import './help.css'
import { Dialog as Radix } from 'radix-ui'
import type { ReactNode } from 'react'
import { screenLabel } from '../../messages/desktop'
import { Button } from '../common/Button'
import { closeDialog, Modal } from '../common/Dialog'
import { KEYS, MODIFIER } from '../common/keys'
import { desktop } from '../connection'
import type { Tab } from '../store'

const EVERYWHERE = {
  [`${MODIFIER}K`]: 'Commands',
  ...(desktop && { [`${MODIFIER}1…8`]: 'Go to a screen', [`${MODIFIER}O`]: 'Open a folder' }),
  Esc: 'Leave a text box or a dialog',
  [`${MODIFIER}Enter`]: 'Save from a note or a case',
  '?': 'This sheet',
}
const IN_THE_TERMINAL = {
  [`${MODIFIER}C`]: 'Copy, when text is selected',
  [`${MODIFIER}V`]: 'Paste',
  'Shift+Enter': 'A new line',
}

export default function ShortcutSheet(): ReactNode {
  const sections = {
    ...Object.fromEntries(Object.entries(KEYS).map(([tab, keys]) => [screenLabel(tab as Tab), keys])),
    Everywhere: EVERYWHERE,
    'In the terminal': IN_THE_TERMINAL,
  }
  return (
    <Modal className="shortcuts">
      <header className="row">
        <Radix.Title className="grow">Shortcuts</Radix.Title>
        <Button onClick={closeDialog}>Close</Button>
      </header>
      <div className="columns">
        {Object.entries(sections).map(([title, keys]) => (
          <section key={title} className="stack">
            <h3 className="caption">{title}</h3>
            <dl>
              {Object.entries(keys).map(([line, meaning]) => (
                <div key={line} className="row">
                  <dt className="grow">{meaning}</dt>
                  <dd className="row">
                    {line.split(' ').map((key) => (
                      <kbd key={key}>{key}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Modal>
  )
}
