import type { EngineState, ReleaseView } from '../../domain/contract'
import type { Blocker } from '../../domain/gate/blocker'
import { isStatedFor } from '../../domain/model/agent'
import { LIMITS } from '../../domain/model/limits'
import type { OpenSkill } from '../../domain/model/skill'
import { passesNeeded, passesToSettle } from '../../domain/results/cell'
import { say } from '../../messages/say'
import { isWalking, sampleStep, walkStep, type Step } from '../choices/start'
import { engine } from '../connection'
import { openRouting } from '../routing/show'
import { act, setStore, useStore } from '../store'

function scriptsStep({ scriptAccess: { unconfined, network } }: EngineState, { trusted }: OpenSkill): Step {
  if (trusted && network === 'withheld')
    return { label: say('overview.step.allow-network'), run: () => void act(() => engine.allowNetwork(true)) }
  async function run(): Promise<void> {
    if (!trusted) await engine.setTrust(true)
    await engine.runScripts()
  }
  const label = say('overview.step.run-tests', { isTrusted: trusted, hasNoSandbox: Boolean(unconfined) })
  return { label, run: () => void act(run) }
}

/** A blocker's buttons. The first ones show details, and the last one clears it. */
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
  const evidence = (label = say('overview.step.evidence')): Step | false =>
    attemptIds.length > 0 && show(label, { dialog: { attemptIds } })
  const describe = show(say('overview.try-description'), { dialog: 'try-description' })
  const walk = (verb: string): Step =>
    isWalking(state) ? show(say('overview.step.resume'), { tab: 'walkthrough' }) : walkStep(verb, skill, job)
  const sample = (samples?: number): Step | false =>
    !(job.agent && isStatedFor(job.agent)) && sampleStep(skill, job, samples && Math.min(samples, LIMITS.samples))

  function steps(): (Step | false | null | undefined)[] {
    switch (cause.code) {
      case 'case-failed': {
        const passes = passesNeeded(cause.cell)
        const again =
          passes === null
            ? show(say('overview.step.open-skill'), { tab: 'checks' })
            : source === 'reviews'
              ? walk(say('overview.retest'))
              : sample(passes)
        return [cause.cell.diagnosis?.layer === 'description' && describe, evidence(), again]
      }
      case 'gap': {
        const { need, state: lack, outdated, cell } = cause.gap
        const isOfSkill = outdated && ['triggering', 'instructions', 'files'].includes(outdated.change)
        if (lack === 'not-judged') return [evidence(say('overview.step.checklist')) || walk(say('overview.walk'))]
        return [
          isOfSkill &&
            !outdated.isShared &&
            show(say('overview.step.change'), { dialog: { changesSince: outdated.revision.id } }),
          evidence(),
          need === 'tried' && show(say('overview.configurations.choose'), { dialog: 'targets' }),
          (need === 'review' || need === 'declared' || (job.agent && isStatedFor(job.agent))) &&
            walk(lack === 'never-run' ? say('overview.walk') : say('overview.retest')),
          need !== 'review' && sample(cell?.failures.length ? passesToSettle(cell) : undefined),
        ]
      }
      case 'routing': {
        const { library } = cause
        const open = library && {
          label: say('routing.step'),
          run: () => void act(() => openRouting(skill.folder, library)),
        }
        return [cause.isCurrent && !cause.isNameOnly && describe, evidence(), open || null]
      }
      case 'low-score':
        return [evidence(say('overview.step.score')), walk(say('overview.retest'))]
      case 'rate':
        return [cause.rate.of > 0 && describe, evidence(), sample()]
      case 'target-unreadable':
        return [show(say('overview.configurations.edit'), { dialog: 'targets' })]
      case 'scripts-never-run':
        return [scriptsStep(state, skill)]
      case 'scripts-no-result':
        return [show(say('overview.step.open-scripts'), { tab: 'scripts' }), scriptsStep(state, skill)]
      default:
        return [
          source !== 'reviews' &&
            source !== 'sampling' &&
            source !== 'routing' &&
            show(say(`overview.step.open-${source}`), { tab: source }),
        ]
    }
  }
  return steps().flatMap((step) => step || [])
}
