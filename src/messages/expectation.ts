import type { ExpectationFault } from '../domain/judge/case-fields'
import { KINDS } from '../domain/judge/expectations'
import type { Detail, ValueFault } from '../domain/judge/expectations/detail'
import type { Aspect, Expectation, ExpectationKind } from '../domain/model/expectation'
import type { Phrase, Wording } from '../domain/model/phrase'
import { phrase } from './phrase'
import { say, words } from './say'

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

function inTurn([first = '', ...rest]: readonly string[] = []): Wording {
  return rest.reduce<Wording>((earlier, step) => phrase('steps.then', { earlier, step }), first)
}

type Labelled = Pick<Expectation, 'kind' | 'value' | 'turn'>

export function expectationPhrase({ kind, value, turn }: Labelled): Phrase {
  const parts = KINDS[kind].mentions?.(value)
  const values = { value, ...parts, ...(parts?.steps && { steps: inTurn(parts.steps) }) }
  const expectation = phrase(`expectation.${kind}.label`, values)
  return turn ? phrase('turn.expectation', { turn, expectation }) : expectation
}

export function expectationLabel(expectation: Labelled): string {
  return words(expectationPhrase(expectation))
}

/** The rest of a sentence that starts with the expectation's name or key. It has no full stop. */
function valueFaultPhrase({ code, ...values }: ValueFault): Phrase {
  return phrase(`fault.${code}`, values)
}

export function expectationFaultPhrase({ kind, fault }: ExpectationFault): Phrase {
  return phrase('expectation.fault', { name: phrase(`expectation.${kind}.name`), fault: valueFaultPhrase(fault) })
}

export function expectationFaultText(fault: ExpectationFault): string {
  return words(expectationFaultPhrase(fault))
}

/** `source` is what was searched. */
export function detailPhrase(detail: Detail, source: 'reply' | 'file' = 'reply'): Phrase {
  switch (detail.code) {
    case 'drift':
      return phrase('detail.drift', { drift: detail.drift.map(({ code, ...rest }) => phrase(`drift.${code}`, rest)) })
    case 'step':
      return phrase('detail.step', { step: detail.step, detail: detailPhrase(detail.detail) })
    case 'order':
    case 'load-order':
      return phrase(`detail.${detail.code}`, { steps: inTurn(detail.steps) })
    case 'fault':
      return phrase('detail.fault', { kind: detail.kind, fault: valueFaultPhrase(detail.fault) })
    default: {
      const { code, ...values } = detail
      return phrase(`detail.${code}`, { ...values, source })
    }
  }
}

export function detailText(detail: Detail, source?: 'reply' | 'file'): string {
  return words(detailPhrase(detail, source))
}
