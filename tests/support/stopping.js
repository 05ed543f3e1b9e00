// A sampling that the real schedule makes, from attempts whose results are known beforehand.
import { releaseOf } from '../../src/domain/gate/release'
import { stoppingOf, withEarlier } from '../../src/domain/gate/stopping'
import { sampleOf } from '../../src/domain/results/sample'
import { openSlots, samplingOf, toSettleIn } from '../../src/domain/results/sampling'
import { Pool } from '../../src/engine/sampling/pool'
import { Schedule } from '../../src/engine/sampling/schedule'
import { factsOf } from './histories.js'

/** The run `whole` before its first attempt, planned as it would be after the `earlier` runs. */
export function planned(whole, earlier = [], options = {}) {
  const { cases } = samplingOf({ ...whole, cases: whole.cases.map((entry) => ({ ...entry, attempts: [] })) })
  const facts = factsOf(earlier, { cases, ...options })
  const declared = facts.declared.map(({ target }) => target)
  const own = stoppingOf(whole.plan, cases, { gate: facts.settings, rubric: options.rubric ?? [], declared })
  const stopping = own && withEarlier(own, whole.plan, cases, releaseOf(facts))
  return { ...whole, cases, plan: { ...whole.plan, stopping }, samples: [] }
}

/** One go at its open slots. `pick` says which of the running attempts ends next. */
export function go(whole, before, { concurrency = 1, maxAttempts = null, pick = () => 0, rule = toSettleIn } = {}) {
  let sampling = before
  const pool = new Pool({ concurrency, maxAttempts, maxCost: null })
  const { unmade } = openSlots(sampling)
  const schedule = new Schedule(unmade, whole.plan.agents, pool, undefined, (slot) => rule(sampling, slot))
  const running = []
  for (;;) {
    for (let slot; (slot = schedule.take(() => true, 0));) running.push(slot)
    if (schedule.isOver) return { ...sampling, halts: schedule.halts }
    const [slot] = running.splice(pick() % running.length, 1)
    const { attempts } = whole.cases.find((entry) => entry.case.id === slot.caseId)
    const made = sampleOf(attempts[slot.sample - 1], sampling)
    sampling = { ...sampling, samples: [...sampling.samples, made] }
    schedule.finish(slot, made, 0)
  }
}

export const stopped = (whole, earlier, options) => go(whole, planned(whole, earlier, options))
