import { haltLabel } from '../results/agent-report'
import type { EngineState } from '.'
import { phaseOf, type Phase } from '../model/evidence'
import { countVerdicts, verdictsLabel } from '../results/sampling'
import { clip, oneLine } from '../model/words'

/** Something that a tester in another window would want to come back for. */
export interface Call {
  readonly title: string
  readonly body: string
}

/** Of what is being sampled, from 0 to 1. Null when nothing is. */
export function shareDone({ sampling, trial }: EngineState): number | null {
  const progress = sampling?.progress ?? trial?.progress
  return progress ? progress.done / Math.max(1, progress.total) : null
}

function samplingEnded(before: EngineState['sampling'], now: EngineState['sampling']): Call[] {
  if (!before?.progress || now?.id !== before.id || now.progress) return []
  const [halt] = now.halts
  const title = `${now.skillName}: the sampling has ${halt ? 'stopped' : 'ended'}`
  return [{ title, body: halt ? haltLabel(halt) : verdictsLabel(countVerdicts(now)) }]
}

function liveCase({ walk, activity }: EngineState): { id: string; prompt: string; phase: Phase | 'gone' } | undefined {
  const attempt = walk?.run.cases.find((entry) => entry.case.id === walk.run.currentCaseId)?.attempts.at(-1)
  if (!attempt) return undefined
  const phase = activity.liveAttemptIds.includes(attempt.id) ? phaseOf(attempt.evidence) : 'gone'
  return { id: attempt.id, prompt: attempt.case.prompt, phase }
}

function agentNeedsTester(before: EngineState, now: EngineState): Call[] {
  if (now.activity.preparing?.asking && !before.activity.preparing?.asking)
    return [{ title: 'The agent may be asking you something', body: 'It has not finished starting.' }]
  const [was, is] = [liveCase(before), liveCase(now)]
  if (!is || was?.id !== is.id || was.phase === is.phase || was.phase === 'gone') return []
  const body = clip(oneLine(is.prompt), 120)
  if (is.phase === 'waiting') return [{ title: 'The agent is asking you', body }]
  const hasEnded = is.phase === 'idle' || (is.phase === 'gone' && was.phase !== 'idle')
  return hasEnded ? [{ title: 'A case is ready for your review', body }] : []
}

export function callsBetween(before: EngineState, now: EngineState): Call[] {
  return [
    ...samplingEnded(before.sampling, now.sampling),
    ...samplingEnded(before.trial, now.trial),
    ...agentNeedsTester(before, now),
  ]
}
