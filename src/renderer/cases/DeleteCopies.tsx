import type { ReactNode } from 'react'
import type { Case } from '../../domain/model/case'
import { counted } from '../../messages/amounts'
import { Button } from '../common/Button'
import { closeDialog, Dialog } from '../common/Dialog'

/** Where the case is written. A case folder goes with its graders. */
function placesOf({ source, also = [] }: Case): string[] {
  return [...(source ? [source] : []), ...also].map(({ file, line }) =>
    /\/(prompt\.md|case\.yaml)$/.test(file) ? `${file.replace(/[^/]*$/, '')} with its graders` : `${file}:${line}`,
  )
}

export function DeleteCopies({ each, onDelete }: { readonly each: Case; readonly onDelete: () => unknown }): ReactNode {
  const places = placesOf(each)
  return (
    <Dialog title="Delete this case and its copies?">
      <p className="muted">A copy that stayed would come back as a case of its own. Undo brings all of them back.</p>
      <ul className="card">
        {places.map((place) => (
          <li key={place} className="item mono">
            {place}
          </li>
        ))}
      </ul>
      <div className="row">
        <Button className="push" onClick={closeDialog}>
          Cancel
        </Button>
        <Button className="primary" onClick={() => (closeDialog(), onDelete())}>
          Delete from {counted(places.length, 'place')}
        </Button>
      </div>
    </Dialog>
  )
}
