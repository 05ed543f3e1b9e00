import type { Diagnosis } from '../judge/symptom'
import type { AgentId } from '../model/agent'
import type { Problem } from '../model/problem'
import type { RequirementResult } from '../model/requirement'
import type { ScriptReport } from '../model/scripts'
import type { OpenSkill, Revision } from '../model/skill'
import type { CaseStanding } from '../results/case-standing'

/** From `gate` in skillwalk.yaml. */
export interface GateSettings {
  /** False gates on sampling alone. */
  readonly reviews: boolean
  /** Every case must pass on each of these, and no other agent counts. Empty for whichever were sampled. */
  readonly agents: readonly AgentId[]
  readonly minScore: number
  readonly minTriggerRate: number | null
  readonly maxFalseTriggerRate: number | null
  readonly maxWarnings: number | null
}

export const DEFAULT_GATE: GateSettings = {
  ...{ reviews: true, agents: [], minScore: 3 },
  ...{ minTriggerRate: null, maxFalseTriggerRate: null, maxWarnings: null },
}

export interface Blocker extends Problem {
  /** It names the evidence too, so that a waiver never covers a later failure. */
  readonly id: string
  readonly kind: 'failed' | 'stale' | 'not-measured' | 'never-run'
  readonly source: 'checks' | 'scripts' | 'cases' | 'reviews' | 'sampling'
  readonly caseIds?: readonly string[]
  readonly agent?: AgentId
  readonly attemptIds?: readonly string[]
  /** The revision that the stale results were of. */
  readonly since?: string
  readonly layer?: Diagnosis['layer']
}

export interface Waiver {
  readonly id: string
  readonly message: string
  readonly reason: string
}

export interface SignOff {
  readonly id: string
  readonly revision: Revision
  readonly tester: string
  readonly note: string
  readonly waivers: readonly Waiver[]
  readonly createdAt: string
}

export interface Gate {
  readonly ready: boolean
  readonly blockers: readonly Blocker[]
  /** They would block, but for the sign-off. */
  readonly waived: readonly (Blocker & Waiver)[]
  /** The newest one of this content. */
  readonly signOff: SignOff | null
}

export interface GateFacts {
  readonly skill: Pick<OpenSkill, 'name' | 'description' | 'findings' | 'revision' | 'problem' | 'caseProblems'>
  /** Null when there are tests, and they have not run on these files. */
  readonly scripts: ScriptReport | null
  readonly requirements: readonly RequirementResult[]
  readonly cases: readonly CaseStanding[]
  /** Newest first. */
  readonly signOffs: readonly SignOff[]
  readonly settings: GateSettings
}
