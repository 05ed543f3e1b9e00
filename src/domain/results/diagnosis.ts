import { expectationLabel } from '../../messages/expectation'
import { outcomeLabel } from '../../messages/outcome'
import type { Judgement } from '../judge/judgement'
import { AGENT_NAMES, type AgentId } from '../model/agent'
import type { Problem } from '../model/problem'
import { standingSamples, type Sampling } from './sampling'

export const NO_DESCRIPTION: Problem = {
  message: 'The model was told the skill’s name, and not its description.',
  remedy: 'That is how this agent works with your settings, so the name has to carry the match.',
}

export const NOTHING_LOADED: Problem = {
  message: 'The skill did not load once, so the passes of should-not-trigger cases prove little.',
  remedy: 'Invoke it explicitly, to tell a description problem from an instructions problem.',
}

/** What an explicit invocation shows about a case that did not trigger. Null while it shows nothing. */
export function explainExplicit({ outcome, result }: Pick<Judgement, 'outcome' | 'result'>): Problem | null {
  if (outcome !== 'loaded' || result === 'not-measured') return null
  return result === 'fail'
    ? {
        message: 'Invoked by name, the skill loads and still misses an expectation.',
        remedy: 'Start with the instructions: a better description would not mend this.',
      }
    : {
        message: 'Invoked by name, the skill loads, and no expectation fails.',
        remedy: 'If it does not trigger by itself, start with the description.',
      }
}

/** What failed in an attempt, as the reason of a golden case. Empty when nothing did. */
export function whatFailed({ outcome, triggering, expectations }: Judgement): string[] {
  const unmet = expectations
    .filter(({ result }) => result === 'fail')
    .map((each) => `Not met: ${expectationLabel(each)}`)
  return triggering === 'fail' && outcome ? [outcomeLabel(outcome), ...unmet] : unmet
}

export interface Remark {
  readonly agent: AgentId
  readonly kind: 'nothing-loaded' | 'no-description'
  readonly problem: Problem
}

/** What explains an agent's misses as a whole. */
export function remarksOn(sampling: Sampling, agent: AgentId): Remark[] {
  const positive = new Set(sampling.cases.filter(({ expect }) => expect === 'trigger').map(({ id }) => id))
  const tests = standingSamples(sampling).filter((sample) => sample.agent === agent && sample.purpose === 'test')
  const misses = tests.filter(({ caseId, triggering }) => positive.has(caseId) && triggering === 'fail')
  const remark = (kind: Remark['kind'], { message, remedy }: Problem): Remark[] => [
    { agent, kind, problem: { message: `${AGENT_NAMES[agent]}: ${message}`, remedy } },
  ]
  const hasNoLoad = misses.length > 0 && !tests.some(({ outcome }) => outcome === 'loaded')
  return [
    ...(hasNoLoad ? remark('nothing-loaded', NOTHING_LOADED) : []),
    ...(misses.some(({ lacksDescription }) => lacksDescription) ? remark('no-description', NO_DESCRIPTION) : []),
  ]
}
