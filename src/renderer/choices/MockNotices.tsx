import type { ReactNode } from 'react'
import type { AgentId } from '../../domain/model/agent'
import type { OpenSkill } from '../../domain/model/skill'
import { mockNotices } from '../../messages/mock'
import { Callout } from '../common/Callout'

interface Props {
  readonly skill: Pick<OpenSkill, 'cases' | 'caseProblems'>
  readonly agents: readonly AgentId[]
}

export function MockNotices({ skill, agents }: Props): ReactNode {
  return mockNotices(skill, agents).map((problem, index) => <Callout key={index} tone="warn" problem={problem} />)
}
