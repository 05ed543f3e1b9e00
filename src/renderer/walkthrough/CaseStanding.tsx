import type { ReactNode } from 'react'
import { passesNeeded } from '../../domain/results/cell'
import type { Standing } from '../../domain/results/summary'
import { cellMarks, cellText, clearsText } from '../../messages/cell'
import { phrase, sentences } from '../../messages/phrase'
import { say } from '../../messages/say'
import { Callout } from '../common/Callout'

/** Where the case stands over all its current attempts, which the one on screen may not show. */
export function CaseStanding({ standing: { cell } }: { readonly standing: Standing }): ReactNode {
  if (!cell) return null
  const message = say('walk.so-far', { result: cellText(cell) })
  if (cell.state !== 'fail') return cellMarks(cell).length > 0 && <p className="toned warn">{message}</p>
  const remedy = sentences(clearsText(cell), passesNeeded(cell) !== null && phrase('walk.press-r'))
  return <Callout tone="warn" problem={{ message, remedy }} />
}
