import '../previews/previews.css'
import { Dialog as Radix } from 'radix-ui'
import type { ReactNode } from 'react'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { closeDialog, Modal } from '../common/Dialog'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { Lines } from '../previews/Lines'

const SHOWN = 30

/** The diff of the skill between two revisions, or from one to the skill on disk. */
export function Changes({ before, after }: { readonly before: string; readonly after: string | null }): ReactNode {
  const changes = useAnswer(['readChanges', before, after], () => engine.readChanges(before, after))
  return (
    <div className="stack changes" role="group" aria-label={say('history.changes')}>
      {changes?.length === 0 && <p className="muted">{say('history.changes.none')}</p>}
      {changes?.map(({ path, before: seed, after: text }, index) => (
        <div key={path} className="card">
          <p className="item mono">{path}</p>
          {seed === null || text === null || seed === text ? (
            <p className="item muted">
              {seed !== null && seed === text ? say('history.changes.same-text') : say('history.changes.binary')}
            </p>
          ) : (
            index < SHOWN && <Lines {...{ text, seed }} />
          )}
        </div>
      ))}
    </div>
  )
}

export function ChangesDialog({ since }: { readonly since: string }): ReactNode {
  return (
    <Modal className="broad">
      <Radix.Title>{say('history.changes.title')}</Radix.Title>
      <Changes before={since} after={null} />
      <Button className="push" onClick={closeDialog}>
        {say('common.close')}
      </Button>
    </Modal>
  )
}
