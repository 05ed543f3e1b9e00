import type { CaseProblem } from '../model/case'
import type { Problem } from '../model/problem'
import type { RequirementResult } from '../model/requirement'
import type { ManualResult, ScriptReport, ScriptRun } from '../model/scripts'
import type { Finding, OpenSkill } from '../model/skill'
import type { Estimate, Mean } from '../model/statistics'
import type { DeclaredTarget, PinnedFiles, Target } from '../model/target'
import type { Cell } from '../results/cell'
import type { Digest } from '../results/digest'
import type { Gap } from '../results/gaps'
import type { CaseResult } from '../results/results'
import type { Policy } from '../results/scope'
import type { Deletion, SignOff } from './sign-off'

/** From `gate` in skillwalk.yaml. */
export interface GateSettings extends Pick<Policy, 'reviews' | 'agents'> {
  readonly minScore: number
  readonly minTriggerRate: number | null
  readonly maxFalseTriggerRate: number | null
  readonly maxWarnings: number | null
}

export const DEFAULT_GATE: GateSettings = {
  ...{ reviews: true, agents: [], minScore: 3 },
  ...{ minTriggerRate: null, maxFalseTriggerRate: null, maxWarnings: null },
}

export type LimitedRate = 'triggerRate' | 'falseTriggerRate'

/** What is wrong, as a code and its values. */
export type Cause =
  | { readonly code: 'finding'; readonly finding: Finding }
  | { readonly code: 'case-file'; readonly fault: CaseProblem }
  | { readonly code: 'unreadable' | 'target-unreadable' | 'review-file'; readonly problem: Problem }
  | { readonly code: 'warnings'; readonly count: number; readonly limit: number }
  | { readonly code: 'no-cases' | 'nothing-to-judge' | 'scripts-never-run' | 'scripts-running' }
  | { readonly code: 'scripts-failed'; readonly names: readonly string[]; readonly lacks: readonly string[] }
  | { readonly code: 'manual-failed' | 'manual-stale'; readonly name: string; readonly testers: readonly string[] }
  | { readonly code: 'scripts-no-result'; readonly report: ScriptReport; readonly lacks: readonly string[] }
  | {
      readonly code: 'case-failed'
      readonly case: CaseResult['case']
      readonly cell: Cell
      /** The skill's description, to compare with a prompt that should have loaded it. */
      readonly description: string
      readonly worksOn: readonly Target[]
    }
  /** The first of the cases that have this gap. Declared targets narrow where a review counts. */
  | { readonly code: 'gap'; readonly case: CaseResult['case']; readonly gap: Gap; readonly isNarrowed: boolean }
  | { readonly code: 'not-signed-off'; readonly tester: string | null; readonly change: 'skill' | 'cases' | null }
  | {
      readonly code: 'routing'
      readonly prompt: string
      /** What most often loaded first. Null for no skill. */
      readonly loaded: string | null
      readonly isNameOnly: boolean
      readonly isCurrent: boolean
      /** Its path from the skill's root. */
      readonly library: string | null
    }
  | { readonly code: 'low-score'; readonly score: Mean; readonly limit: number }
  | { readonly code: 'rate'; readonly name: LimitedRate; readonly rate: Estimate; readonly limit: number }

export interface Blocker {
  /** The same for as long as it is about the same evidence. */
  readonly id: string
  readonly kind: 'failed' | 'stale' | 'not-measured' | 'never-run'
  readonly source: 'checks' | 'scripts' | 'cases' | 'reviews' | 'sampling' | 'routing'
  readonly cause: Cause
  readonly target: Target | null
  readonly caseIds: readonly string[]
  /** The attempts worth opening. */
  readonly attemptIds: readonly string[]
  /** What a waiver of it would name. */
  readonly covers: readonly string[]
}

/** A blocker, before the waivers are applied. */
export interface Objection
  extends
    Pick<Blocker, 'kind' | 'source' | 'cause' | 'covers'>,
    Partial<Pick<Blocker, 'target' | 'caseIds' | 'attemptIds'>> {
  /** When a tester last gave it a Fail. A waiver from before that time does not cover it. */
  readonly since?: string
  /** The coarser name that a waiver of format 1 has for it. With a list, any one of the names is enough. */
  readonly formerly?: string | readonly string[]
  /** Objections with the same group are merged into one blocker. */
  readonly group?: string
}

export interface GateFacts {
  readonly skill: Pick<
    OpenSkill,
    'name' | 'description' | 'findings' | 'revision' | 'problem' | 'cases' | 'caseProblems'
  >
  /** Null when there are tests, and they have not run on these files. */
  readonly scripts: ScriptReport | null
  /** A hash of those files, and each earlier result on them. */
  readonly scriptsKey: string | null
  readonly scriptRuns: readonly ScriptRun[]
  /** Oldest first. */
  readonly manualResults: readonly ManualResult[]
  /** The text of the line that each of the skill's case problems is on. */
  readonly problemLines: ReadonlyMap<CaseProblem, string>
  readonly areScriptsRunning: boolean
  readonly requirements: readonly RequirementResult[]
  readonly settings: GateSettings
  readonly declared: readonly DeclaredTarget[]
  readonly files: PinnedFiles
  /** Of all the skill's attempts, in any order. */
  readonly digests: readonly Digest[]
  /** Newest first. */
  readonly signOffs: readonly SignOff[]
  readonly deletions: readonly Deletion[]
  /** Why the skill's review file cannot be read, and a hash of its bytes. */
  readonly reviewFileFault?: { readonly problem: Problem; readonly hash: string } | undefined
  /** The caller asks for a sign-off too. It is no setting, since the change under test could turn that off. */
  readonly needsSignOff?: boolean | undefined
}
