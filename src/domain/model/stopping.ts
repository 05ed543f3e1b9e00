import { memo } from './memo'

/** The verdicts that a case already had on a target, and that the release check pools with a sampling's. */
export interface Earlier {
  readonly caseId: string
  /** Its key. */
  readonly target: string
  readonly passed: number
  readonly failed: number
}

/** What a sampling needs in order to stop at a case's verdict, as it was when the run began. */
export interface Stopping {
  /** The ids of the cases that get all their samples. */
  readonly except: readonly string[]
  readonly earlier: readonly Earlier[]
}

const exceptedBy = memo(({ except }: Stopping) => new Set(except))
const earlierByCell = memo(({ earlier }: Stopping) => new Map(earlier.map((each) => [each.target + each.caseId, each])))

export function mayStop(stopping: Stopping | undefined, caseId: string): stopping is Stopping {
  return stopping !== undefined && !exceptedBy(stopping).has(caseId)
}

export function earlierIn(stopping: Stopping, caseId: string, target: string): Earlier | undefined {
  return earlierByCell(stopping).get(target + caseId)
}
