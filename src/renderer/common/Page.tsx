import type { ReactNode } from 'react'

interface Props {
  readonly title: string
  readonly lead: ReactNode
  readonly width?: 'narrow' | 'wide'
  readonly action?: ReactNode
  readonly children: ReactNode
}

export function Page({ title, lead, width, action, children }: Props): ReactNode {
  return (
    <div className={`page ${width ?? ''}`} tabIndex={0}>
      <div>
        <header className="row">
          <div className="grow stack">
            <h1>{title}</h1>
            <p className="muted">{lead}</p>
          </div>
          {action}
        </header>
        {children}
      </div>
    </div>
  )
}
