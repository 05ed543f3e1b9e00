import { CircleAlert, Info, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Problem } from '../../domain/model/problem'
import { Prose } from './Said'

const ICONS = { fail: CircleAlert, warn: TriangleAlert, accent: Info }

export function ProblemText({ problem }: { readonly problem: Problem }): ReactNode {
  return (
    <div className="grow">
      <p>
        <Prose text={problem.message} />
      </p>
      <p className="muted">
        <Prose text={problem.remedy} />
      </p>
    </div>
  )
}

interface Props {
  readonly tone: keyof typeof ICONS
  readonly problem: Problem
  readonly children?: ReactNode
}

export function Callout({ tone, problem, children }: Props): ReactNode {
  const Icon = ICONS[tone]
  return (
    <div className={`callout ${tone}`}>
      <Icon />
      <ProblemText problem={problem} />
      {children}
    </div>
  )
}
