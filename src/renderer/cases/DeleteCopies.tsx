import type { ReactNode } from 'react'
import type { Case } from '../../domain/model/case'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { closeDialog, Dialog } from '../common/Dialog'

/** Where the case is written. A case folder goes with its graders. */
function placesOf({ source, also = [] }: Case): string[] {
  return [...(source ? [source] : []), ...also].map(({ file, line }) =>
    /\/(prompt\.md|case\.yaml)$/.test(file)
      ? say('cases-screen.copies.folder', { folder: file.replace(/[^/]*$/, '') })
      : `${file}:${line}`,
  )
}

export function DeleteCopies({ each, onDelete }: { readonly each: Case; readonly onDelete: () => unknown }): ReactNode {
  const places = placesOf(each)
  return (
    <Dialog title={say('cases-screen.copies.title')}>
      <p className="muted">{say('cases-screen.copies.about')}</p>
      <ul className="card">
        {places.map((place) => (
          <li key={place} className="item mono">
            {place}
          </li>
        ))}
      </ul>
      <div className="row">
        <Button className="push" onClick={closeDialog}>
          {say('common.cancel')}
        </Button>
        <Button className="primary" onClick={() => (closeDialog(), onDelete())}>
          {say('cases-screen.copies.delete', { count: places.length })}
        </Button>
      </div>
    </Dialog>
  )
}
