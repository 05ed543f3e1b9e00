import type { ReactNode } from 'react'
import type { AgentId } from '../../domain/model/agent'
import type { SetupChoice } from '../../domain/model/plan'
import { traitsOf, type Noticed } from '../../domain/model/run-notices'
import { runNotices } from '../../messages/run-notices'
import { Callout } from '../common/Callout'

interface Props {
  readonly skill: Noticed
  readonly agents: readonly AgentId[]
  readonly setup: SetupChoice
  readonly isLive?: boolean
}

export function RunNotices({ skill, agents, setup, isLive = false }: Props): ReactNode {
  return runNotices(traitsOf(skill), agents, { ...setup, isLive }).map((problem, index) => (
    <Callout key={index} tone="warn" problem={problem} />
  ))
}
