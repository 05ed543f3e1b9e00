import type { Diagnosis } from '../domain/judge/symptom'
import { isPhrase, type Phrase, type Wording } from '../domain/model/phrase'
import { clip } from '../domain/model/words'
import { detailPhrase, expectationPhrase } from './expectation'
import { phrase, sentences } from './phrase'
import { words } from './say'

const QUOTED_CHARACTERS = 200

/** Shortens what a phrase quotes, such as a long command or its output. */
function brief(wording: Wording): Wording {
  if (!isPhrase(wording)) return clip(wording, QUOTED_CHARACTERS)
  const values = Object.entries(wording.values ?? {}).map(
    ([name, value]) => [name, typeof value === 'string' || isPhrase(value) ? brief(value) : value] as const,
  )
  return { ...wording, values: Object.fromEntries(values) }
}

function becauseOf(diagnosis: Diagnosis): Wording {
  switch (diagnosis.code) {
    case 'script-failed':
      return phrase('diagnosis.script-failed', { script: diagnosis.script, exitCode: diagnosis.exitCode ?? 0 })
    case 'drift':
      return phrase('diagnosis.drift', { detail: detailPhrase(diagnosis.detail) })
    case 'unmet': {
      const unmet = phrase('diagnosis.unmet', { expectation: expectationPhrase(diagnosis) })
      return brief(sentences(unmet, diagnosis.detail && detailPhrase(diagnosis.detail)))
    }
    default: {
      const { code, layer, ...values } = diagnosis
      return phrase(`diagnosis.${code}`, values)
    }
  }
}

export function diagnosisPhrase(diagnosis: Diagnosis): Phrase {
  return phrase('diagnosis', { layer: phrase(`layer.${diagnosis.layer}`), because: becauseOf(diagnosis) })
}

export function diagnosisLabel(diagnosis: Diagnosis): string {
  return words(diagnosisPhrase(diagnosis))
}
