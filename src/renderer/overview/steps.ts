import type { EngineState, ReleaseView } from '../../domain/contract'
import type { Blocker } from '../../domain/gate/blocker'
import { isStatedFor } from '../../domain/model/agent'
import { LIMITS } from '../../domain/model/limits'
import type { OpenSkill } from '../../domain/model/skill'
import { passesNeeded, passesToSettle } from '../../domain/results/cell'
import { isWalking, sampleStep, walkStep, type Step } from '../choices/start'
import { engine } from '../connection'
import { act, setStore, useStore } from '../store'

function scriptsStep({ scriptAccess: { unconfined, network } }: EngineState, { trusted }: OpenSkill): Step {
  if (trusted && network === 'withheld')
    return { label: 'Allow the network and run them', run: () => void act(() => engine.allowNetwork(true)) }
  async function run(): Promise<void> {
    if (!trusted) await engine.setTrust(true)
    await engine.runScripts()
  }
  const label = trusted ? 'Run them' : 'Trust the folder and run them'
  return { label: unconfined ? `${label} unconfined` : label, run: () => void act(run) }
}

/** What a blocker offers: first where to look, and last what clears it. */
export function stepsFor(blocker: Blocker, { choices }: ReleaseView, state: EngineState, skill: OpenSkill): Step[] {
  const { cause, target, caseIds, attemptIds, source } = blocker
  const gap = cause.code === 'gap' ? cause.gap : null
  const [declared] = skill.targets
  const job = {
    only: caseIds,
    agent: target?.agent ?? gap?.agent,
    choice: target ? choices[target.key] : gap?.agent ? undefined : declared,
  }
  const show = (label: string, change: Partial<ReturnType<typeof useStore.getState>>): Step => ({
    label,
    run: () => setStore(change),
  })
  const evidence = (label = 'See the evidence'): Step | false =>
    attemptIds.length > 0 && show(label, { dialog: { attemptIds } })
  const describe = show('Try a description', { dialog: 'try-description' })
  const walk = (verb: string): Step =>
    isWalking(state) ? show('Resume the walkthrough', { tab: 'walkthrough' }) : walkStep(verb, skill, job)
  const sample = (samples?: number): Step | false =>
    !(job.agent && isStatedFor(job.agent)) && sampleStep(skill, job, samples && Math.min(samples, LIMITS.samples))

  function steps(): (Step | false | null | undefined)[] {
    switch (cause.code) {
      case 'case-failed': {
        const passes = passesNeeded(cause.cell)
        const again =
          passes === null
            ? show('Open the skill', { tab: 'checks' })
            : source === 'reviews'
              ? walk('Retest')
              : sample(passes)
        return [cause.cell.diagnosis?.layer === 'description' && describe, evidence(), again]
      }
      case 'gap': {
        const { need, state: lack, outdated, cell } = cause.gap
        const isOfSkill = outdated && ['triggering', 'instructions', 'files'].includes(outdated.change)
        if (lack === 'not-judged') return [evidence('Tick the checklist')]
        return [
          isOfSkill && show('See the change', { dialog: { changesSince: outdated.revision.id } }),
          evidence(),
          need === 'tried' && show('Declare targets', { dialog: 'targets' }),
          (need === 'review' || need === 'declared' || (job.agent && isStatedFor(job.agent))) &&
            walk(lack === 'never-run' ? 'Walk through' : 'Retest'),
          need !== 'review' && sample(cell?.failures.length ? passesToSettle(cell) : undefined),
        ]
      }
      case 'low-score':
        return [evidence('Score again'), walk('Retest')]
      case 'rate':
        return [cause.rate.of > 0 && describe, evidence(), sample()]
      case 'target-unreadable':
        return [show('Edit targets', { dialog: 'targets' })]
      case 'scripts-never-run':
        return [scriptsStep(state, skill)]
      case 'scripts-no-result':
        return [show('Open scripts', { tab: 'scripts' }), scriptsStep(state, skill)]
      default:
        return [source !== 'reviews' && source !== 'sampling' && show(`Open ${source}`, { tab: source })]
    }
  }
  return steps().flatMap((step) => step || [])
}
