import type { ReactNode } from 'react'
import { EXPECTS, type Expect } from '../../domain/model/case'
import { groupLabel } from '../../messages/case'
import { say } from '../../messages/say'
import { Button } from './Button'

export function ExpectChoice({
  value,
  onChange,
}: {
  readonly value: Expect
  readonly onChange: (expect: Expect) => void
}): ReactNode {
  return (
    <div className="row" role="group" aria-label={say('common.what-should-happen')}>
      {EXPECTS.map((expect) => (
        <Button key={expect} className="accent" aria-pressed={expect === value} onClick={() => onChange(expect)}>
          {groupLabel(expect)}
        </Button>
      ))}
    </div>
  )
}

export function ExpectChip({ expect }: { readonly expect: Expect }): ReactNode {
  return <span className={`chip ${expect === 'trigger' ? 'accent' : 'plain'}`}>{groupLabel(expect)}</span>
}
