import type { ReactNode } from 'react'
import type { AgentId } from '../../domain/model/agent'
import type { SetupChoice } from '../../domain/model/plan'
import { workspacesOf } from '../../domain/model/workspace-notices'
import { workspaceNotices } from '../../messages/workspace'
import { Callout } from '../common/Callout'

interface Props {
  readonly skill: Parameters<typeof workspacesOf>[0]
  readonly agents: readonly AgentId[]
  readonly setup: SetupChoice
  readonly isLive?: boolean
}

export function WorkspaceNotices({ skill, agents, setup, isLive = false }: Props): ReactNode {
  const notices = workspaceNotices(workspacesOf(skill), agents, { ...setup, isLive })
  if (notices.length === 0) return null
  return (
    <div className="stack start-notices" tabIndex={0}>
      {notices.map((problem, index) => (
        <Callout key={index} tone="warn" problem={problem} />
      ))}
    </div>
  )
}
