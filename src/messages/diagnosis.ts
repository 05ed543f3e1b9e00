import type { Diagnosis } from '../domain/judge/symptom'
import { clip } from '../domain/model/words'
import { detailText, expectationLabel } from './expectation'
import { say } from './say'

function becauseOf(diagnosis: Diagnosis): string {
  switch (diagnosis.code) {
    case 'servers-hidden':
      return say('diagnosis.servers-hidden', { servers: diagnosis.servers.join(', ') })
    case 'script-failed':
      return say('diagnosis.script-failed', { script: diagnosis.script, exitCode: diagnosis.exitCode ?? 0 })
    case 'drift':
      return say('diagnosis.drift', { detail: detailText(diagnosis.detail) })
    case 'unmet': {
      const unmet = say('diagnosis.unmet', { expectation: expectationLabel(diagnosis) })
      return clip(diagnosis.detail ? `${unmet} ${detailText(diagnosis.detail)}` : unmet, 300)
    }
    default:
      return say(`diagnosis.${diagnosis.code}`, diagnosis)
  }
}

export function diagnosisLabel(diagnosis: Diagnosis): string {
  return say('diagnosis', { layer: say(`layer.${diagnosis.layer}`), because: becauseOf(diagnosis) })
}
