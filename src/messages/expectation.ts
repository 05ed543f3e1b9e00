import type { ExpectationFault } from '../domain/judge/case-fields'
import { KINDS } from '../domain/judge/expectations'
import type { Detail, ValueFault } from '../domain/judge/expectations/detail'
import type { Aspect, Expectation, ExpectationKind } from '../domain/model/expectation'
import { say } from './say'

export function aspectLabel(aspect: Aspect): string {
  return say(`aspect.${aspect}`)
}

/** For choosing it in the editor. */
export function expectationName(kind: ExpectationKind): string {
  return say(`expectation.${kind}.name`)
}

export function expectationExample(kind: ExpectationKind): string {
  return say(`expectation.${kind}.example`)
}

function inTurn([first = '', ...rest]: readonly string[] = []): string {
  return rest.reduce((earlier, step) => say('steps.then', { earlier, step }), first)
}

export function expectationLabel({ kind, value }: Pick<Expectation, 'kind' | 'value'>): string {
  const parts = KINDS[kind].mentions?.(value)
  return say(`expectation.${kind}.label`, { value, ...parts, steps: inTurn(parts?.steps) })
}

/** It follows the expectation's name or key in a sentence. */
export function valueFaultText(fault: ValueFault): string {
  return say(`fault.${fault.code}`, 'actions' in fault ? { ...fault, actions: fault.actions.join(', ') } : fault)
}

export function expectationFaultText({ kind, fault }: ExpectationFault): string {
  return say('expectation.fault', { name: expectationName(kind), fault: valueFaultText(fault) })
}

/** `source` is what was searched. */
export function detailText(detail: Detail, source: 'reply' | 'file' = 'reply'): string {
  switch (detail.code) {
    case 'drift':
      return say('detail.drift', { drift: detail.drift.map((each) => say(`drift.${each.code}`, each)).join(', ') })
    case 'step':
      return say('detail.step', { step: detail.step, detail: detailText(detail.detail) })
    case 'order':
      return say('detail.order', { steps: inTurn(detail.steps) })
    case 'fault':
      return say('detail.fault', { kind: detail.kind, fault: valueFaultText(detail.fault) })
    default:
      return say(`detail.${detail.code}`, { ...detail, source })
  }
}
