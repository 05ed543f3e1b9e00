import './help.css'
import { Dialog as Radix } from 'radix-ui'
import type { ReactNode } from 'react'
import { screenLabel } from '../../messages/desktop'
import { say, type Code } from '../../messages/say'
import { Button } from '../common/Button'
import { closeDialog, Modal } from '../common/Dialog'
import { ENTER, KEYS, MODIFIER } from '../common/keys'
import { desktop } from '../connection'
import type { Tab } from '../store'

const EVERYWHERE: Record<string, Code> = {
  [`${MODIFIER}K`]: 'palette.title',
  ...(desktop && { [`${MODIFIER}1…8`]: 'keys.screen', [`${MODIFIER}O`]: 'keys.open' }),
  Esc: 'keys.leave',
  [`${MODIFIER}${ENTER}`]: 'keys.save-from-field',
  '?': 'keys.sheet',
}
const IN_THE_TERMINAL: Record<string, Code> = {
  [`${MODIFIER}C`]: 'keys.copy',
  [`${MODIFIER}V`]: 'menu.paste',
  'Shift+Enter': 'keys.new-line',
}

export default function ShortcutSheet(): ReactNode {
  const sections = {
    ...Object.fromEntries(Object.entries(KEYS).map(([tab, keys]) => [screenLabel(tab as Tab), keys])),
    [say('keys.everywhere')]: EVERYWHERE,
    [say('keys.in-terminal')]: IN_THE_TERMINAL,
  }
  return (
    <Modal className="shortcuts">
      <header className="row">
        <Radix.Title className="grow">{say('keys.title')}</Radix.Title>
        <Button onClick={closeDialog}>{say('common.close')}</Button>
      </header>
      <div className="columns">
        {Object.entries(sections).map(([title, keys]) => (
          <section key={title} className="stack">
            <h3 className="caption">{title}</h3>
            <dl>
              {Object.entries(keys).map(([line, meaning]) => (
                <div key={line} className="row">
                  <dt className="grow">{say(meaning)}</dt>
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
