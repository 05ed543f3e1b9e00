import type { FailureCause } from '../model/evidence'
import { isUnmeasured, type Sample } from './sample'
import type { Cell } from './sampling'

const CAUSES: Partial<Record<FailureCause, string>> = {
  timeout: 'time-out',
  'rate-limit': 'rate limit',
  login: 'no login',
  'api-error': 'API error',
  crash: 'crash',
  cancelled: 'cancelled',
  refused: 'refused',
}

function whyUnmeasured({ outcome, cause, reasonCode }: Sample): string {
  if (reasonCode === 'met-without-load') return 'no load'
  return outcome === 'denied' ? 'denied' : ((cause && CAUSES[cause]) ?? 'not measured')
}

/** A cell in two or three words: its passes, or why it has no verdict. */
export function cellLabel({ verdict, isJudged, passed, requested, samples }: Cell): string {
  if (verdict !== 'not-measured') return `${passed}/${requested}`
  const measured = samples.filter((sample) => !isUnmeasured(sample))
  const loads = measured.filter(({ outcome }) => outcome === 'loaded').length
  if (!isJudged && measured.length > 0) return `loaded ${loads}/${measured.length}`
  const unmeasured = samples.findLast(isUnmeasured)
  if (unmeasured) return whyUnmeasured(unmeasured)
  return samples.length === 0 ? 'not run' : `${samples.length} of ${requested} made`
}

/** The other skills that took the prompt in some sample, by loading first. */
export function takenBy({ samples }: Pick<Cell, 'samples'>, skillName: string): string[] {
  return [...new Set(samples.flatMap(({ loads: [first] }) => (first && first !== skillName ? [first] : [])))]
}
