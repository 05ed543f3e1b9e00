import { Languages } from 'lucide-react'
import type { ReactNode } from 'react'
import { say } from '../../messages/say'
import { setStore } from '../store'

/** In the status bar there is room only for the icon. */
export function LanguageButton({ isInCorner = false }: { readonly isInCorner?: boolean }): ReactNode {
  const label = say('app-language.title')
  return (
    <button
      className={isInCorner ? 'button quiet small muted corner' : 'row'}
      aria-label={label}
      title={label}
      onClick={() => setStore({ dialog: 'language' })}
    >
      <Languages />
      {isInCorner && label}
    </button>
  )
}
