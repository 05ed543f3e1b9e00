import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { PAGE_DIALOGS } from '../../domain/contract/pages'
import type { Wording } from '../../domain/model/phrase'
import { clip } from '../../domain/model/words'
import { phrase } from '../../messages/phrase'
import { say, words } from '../../messages/say'
import { Button } from '../common/Button'

/** Null for any other message. A page can send anything. */
export function dialogIn(message: unknown): Wording | null {
  const { dialog, text } = Object(message) as Record<string, unknown>
  const known = PAGE_DIALOGS.find((each) => each === dialog)
  return known && typeof text === 'string' ? phrase(`preview.page-dialog.${known}`, { text: clip(text, 300) }) : null
}

export function PageDialogs({
  texts,
  onHide,
}: {
  readonly texts: readonly Wording[]
  readonly onHide: () => void
}): ReactNode {
  return (
    <div className="row top page-dialogs" role="status" aria-label={say('preview.page.dialogs')}>
      <div className="grow">
        {texts.map((text, index) => (
          <p key={index}>{words(text)}</p>
        ))}
      </div>
      <Button className="quiet small" aria-label={say('preview.page.hide')} onClick={onHide}>
        <X />
      </Button>
    </div>
  )
}
