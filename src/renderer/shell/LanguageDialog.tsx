import { Check } from 'lucide-react'
import type { ReactNode } from 'react'
import { say } from '../../messages/say'
import { closeDialog, Dialog } from '../common/Dialog'
import { SYSTEM_LANGUAGE, useLanguage } from '../common/language'
import { chooseLanguage, LANGUAGE_CHOICES } from './choose-language'

export default function LanguageDialog(): ReactNode {
  const chosen = useLanguage(({ choice }) => choice)
  return (
    <Dialog title={say('app-language.title')} className="languages">
      <div className="card">
        {LANGUAGE_CHOICES.map((choice) => (
          <button
            key={choice}
            className="item row"
            lang={choice ?? undefined}
            aria-pressed={choice === chosen}
            onClick={() => (closeDialog(), chooseLanguage(choice))}
          >
            {say(`app-language.${choice ?? 'system'}`)}
            {!choice && (
              <span className="muted">{say(`app-language.${SYSTEM_LANGUAGE === 'zh-CN' ? 'zh-CN' : 'en'}`)}</span>
            )}
            {choice === chosen && <Check className="toned accent push" />}
          </button>
        ))}
      </div>
    </Dialog>
  )
}
