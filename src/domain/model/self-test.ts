import type { CliAgentId } from './agent'
import type { Wording } from './phrase'
import { isProblem, type Problem } from './problem'

/** What must work before an agent can be measured. Each link depends on those before it. */
export const LINKS = ['found', 'version', 'login', 'listed', 'evidence', 'script'] as const
export type LinkId = (typeof LINKS)[number]

/** For each link, what showed that it works, or why it does not. */
export type Findings = Partial<Record<LinkId, Wording | Problem>>

export interface Link {
  readonly id: LinkId
  readonly result: 'passed' | 'failed' | 'not-tried'
  readonly detail: Wording | null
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

/** The latest result of an agent's self-test on this machine. */
export interface SelfTested {
  readonly version: string
  readonly result: 'passed' | 'failed' | 'declined'
}

/** Links after the first failed one count as not tried. If none has failed, so do those after the first untried one. */
export function linksOf(findings: Findings): Link[] {
  const broken = LINKS.findIndex((id) => isProblem(findings[id]))
  const last = broken < 0 ? LINKS.findIndex((id) => findings[id] === undefined) : broken
  return LINKS.map((id, index) => {
    const finding = last < 0 || index <= last ? findings[id] : undefined
    if (isProblem(finding)) return { id, result: 'failed', detail: null, problem: finding }
    return { id, result: finding === undefined ? 'not-tried' : 'passed', detail: finding ?? null, problem: null }
  })
}

/** Why a self-test is worth offering for this version, if it is. */
export function offerFor(version: string, last: SelfTested | undefined): 'first-use' | 'new-version' | null {
  if (!last) return 'first-use'
  return last.version === version ? null : 'new-version'
}
