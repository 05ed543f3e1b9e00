import { Hand } from 'lucide-react'
import type { ReactNode } from 'react'
import { say, words } from '../../messages/say'
import { useStore } from '../store'

/** The skill's tests marked `manual`, which only a person can carry out. */
export function Reminders(): ReactNode {
  const manual = useStore((store) => store.engine?.scripts.results)?.filter(({ status }) => status === 'manual') ?? []
  if (manual.length === 0) return null
  return (
    <section className="stack" aria-label={say('scripts-screen.manual')}>
      <h2>{say('scripts-screen.manual')}</h2>
      <ul className="card">
        {manual.map(({ name, output }) => (
          <li key={name} className="item row top">
            <Hand className="muted" />
            <div className="grow">
              <p className="mono">{name}</p>
              <p className="muted">{words(output)}</p>
            </div>
          </li>
        ))}
      </ul>
    </section>
  )
}
