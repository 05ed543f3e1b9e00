import type { CliAgentId } from './agent'
import type { Problem } from './problem'

/** What has to hold for an agent to be measured. Each rests on those before it. */
export const LINKS = ['found', 'version', 'login', 'listed', 'evidence', 'script'] as const
export type LinkId = (typeof LINKS)[number]

/** What is known of each link: the words for what showed that it holds, or why it does not. */
export type Findings = Partial<Record<LinkId, string | Problem>>

export interface Link {
  readonly id: LinkId
  readonly result: 'passed' | 'failed' | 'not-tried'
  readonly detail: string | null
  readonly problem: Problem | null
}

export interface SelfTest {
  readonly agent: CliAgentId
  /** As the agent named it, or else as it was asked for. */
  readonly model: string | null
  readonly version: string | null
  readonly result: 'running' | 'passed' | 'failed' | 'cancelled'
  readonly promptsSent: number
  readonly links: readonly Link[]
}

/** The last word on an agent's self-test on this machine. */
export interface SelfTested {
  readonly version: string
  readonly result: 'passed' | 'failed' | 'declined'
}

/** Nothing counts after a broken link. While none is, nothing counts after one that is still open. */
export function linksOf(findings: Findings): Link[] {
  const broken = LINKS.findIndex((id) => typeof findings[id] === 'object')
  const last = broken < 0 ? LINKS.findIndex((id) => findings[id] === undefined) : broken
  return LINKS.map((id, index) => {
    const finding = last < 0 || index <= last ? findings[id] : undefined
    if (typeof finding === 'string') return { id, result: 'passed', detail: finding, problem: null }
    return { id, result: finding ? 'failed' : 'not-tried', detail: null, problem: finding ?? null }
  })
}

/** Why a self-test is worth offering for this version, if it is. */
export function offerFor(version: string, last: SelfTested | undefined): 'first-use' | 'new-version' | null {
  if (!last) return 'first-use'
  return last.version === version ? null : 'new-version'
}
