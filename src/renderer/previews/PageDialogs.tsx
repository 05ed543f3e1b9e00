import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { PAGE_DIALOGS, type PageDialog } from '../../domain/contract/pages'
import { clip } from '../../domain/model/words'
import { Button } from '../common/Button'

const TEXTS: Record<PageDialog['dialog'], (text: string) => string> = {
  alert: (text) => `The page says “${text}”`,
  confirm: (text) => `The page asked “${text}” and got OK.`,
  prompt: (text) => `The page asked “${text}” and got an empty answer.`,
}

/** Null for any other message. A page can send anything. */
export function dialogIn(message: unknown): string | null {
  const { dialog, text } = Object(message) as Record<string, unknown>
  const known = PAGE_DIALOGS.find((each) => each === dialog)
  return known && typeof text === 'string' ? TEXTS[known](clip(text, 300)) : null
}

export function PageDialogs({
  texts,
  onHide,
}: {
  readonly texts: readonly string[]
  readonly onHide: () => void
}): ReactNode {
  return (
    <div className="row top page-dialogs" role="status" aria-label="The page’s dialogs">
      <div className="grow">
        {texts.map((text, index) => (
          <p key={index}>{text}</p>
        ))}
      </div>
      <Button className="quiet small" aria-label="Hide" onClick={onHide}>
        <X />
      </Button>
    </div>
  )
}
