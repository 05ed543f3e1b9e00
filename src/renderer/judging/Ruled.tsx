import './judging.css'
import { Bot, EyeOff, LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ItemRuling, Ruling } from '../../domain/model/ruling'
import { itemReason, rulingLabel } from '../../messages/ruling'
import { say } from '../../messages/say'

/** A model's answer on one item. Its words are shown as plain text. */
export function RuledItem({ item }: { readonly item: ItemRuling }): ReactNode {
  return (
    <p className="muted ruled">
      <strong>{say(`ruling.answer.${item.answer}`)}</strong> {itemReason(item)}
      {item.quote && <q title={item.quote}>{item.quote}</q>}
    </p>
  )
}

/** Whose answers a checklist shows, or why it shows none. With no ruling, the model is still at work. */
export function RulingNote({ ruling }: { readonly ruling?: Ruling }): ReactNode {
  const Icon = !ruling ? LoaderCircle : ruling.fault || ruling.items.length > 0 ? Bot : EyeOff
  return (
    <p className="row top muted ruling-note">
      <Icon className={ruling ? '' : 'spin'} aria-hidden />
      {ruling ? rulingLabel(ruling) : say('ruling.working')}
    </p>
  )
}
