import { phaseOf, type Phase } from '../model/evidence'
import { isUnderWay, totalOf } from '../model/library'
import type { Halt } from '../model/run'
import { countCells, resultsOfSampling, type CellCounts } from '../results/sampling'
import type { EngineState } from '.'

/** Something that a tester in another window would want to come back for. */
export type Call =
  | { readonly code: 'ended'; readonly skillName: string; readonly verdicts: CellCounts }
  | { readonly code: 'stopped'; readonly skillName: string; readonly halt: Halt }
  | { readonly code: 'starting' }
  | { readonly code: 'asking' | 'ready'; readonly prompt: string }

/** Of what is being sampled, from 0 to 1. Null when nothing is. */
export function shareDone(state: EngineState): number | null {
  const { sampling, trial, routing, improvement, contest, librarySampling: all } = state
  const progress =
    sampling?.progress ??
    trial?.progress ??
    routing?.progress ??
    improvement?.progress ??
    contest?.progress ??
    (isUnderWay(all) && { done: all.done, total: totalOf(all) })
  return progress ? progress.done / Math.max(1, progress.total) : null
}

function samplingEnded(before: EngineState['sampling'], now: EngineState['sampling']): Call[] {
  if (!before?.progress || now?.id !== before.id || now.progress) return []
  const [halt] = now.halts
  const { skillName } = now
  return [
    halt
      ? { code: 'stopped', skillName, halt }
      : { code: 'ended', skillName, verdicts: countCells(resultsOfSampling(now)) },
  ]
}

function liveCase({ walk, activity }: EngineState): { id: string; prompt: string; phase: Phase | 'gone' } | undefined {
  const attempt = walk?.run.cases.find((entry) => entry.case.id === walk.run.currentCaseId)?.attempts.at(-1)
  if (!attempt) return undefined
  const phase = activity.liveAttemptIds.includes(attempt.id) ? phaseOf(attempt.evidence) : 'gone'
  return { id: attempt.id, prompt: attempt.case.prompt, phase }
}

function agentNeedsTester(before: EngineState, now: EngineState): Call[] {
  if (now.activity.preparing?.asking && !before.activity.preparing?.asking) return [{ code: 'starting' }]
  const [was, is] = [liveCase(before), liveCase(now)]
  if (!is || was?.id !== is.id || was.phase === is.phase || was.phase === 'gone') return []
  const { prompt } = is
  if (is.phase === 'waiting') return [{ code: 'asking', prompt }]
  const hasEnded = is.phase === 'idle' || (is.phase === 'gone' && was.phase !== 'idle')
  return hasEnded ? [{ code: 'ready', prompt }] : []
}

export function callsBetween(before: EngineState, now: EngineState): Call[] {
  return [
    ...samplingEnded(before.sampling, now.sampling),
    ...samplingEnded(before.trial, now.trial),
    ...agentNeedsTester(before, now),
  ]
}
