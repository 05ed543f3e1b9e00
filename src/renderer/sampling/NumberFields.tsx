import type { ReactNode } from 'react'
import { LIMITS } from '../../domain/model/limits'
import type { SamplingChoice } from '../../domain/model/plan'
import { say } from '../../messages/say'
import { setForm, useForm } from '../choices/form'
import { NumberField } from '../common/fields'

const NUMBERS = {
  samples: { code: 'sampling-screen.samples', max: LIMITS.samples },
  concurrency: { code: 'sampling-screen.concurrency', max: LIMITS.concurrency },
  timeout: { code: 'sampling-screen.timeout', max: LIMITS.longestTurnSeconds, whenEmpty: LIMITS.turnSeconds },
  maxAttempts: { code: 'sampling-screen.max-attempts', max: LIMITS.attemptsOfOneRun, whenEmpty: null },
  maxCost: { code: 'sampling-screen.max-cost', max: 10_000, min: 0.01, step: 0.01, whenEmpty: null },
} as const
const KEYS = Object.keys(NUMBERS) as (keyof typeof NUMBERS)[]

function numberProps(key: keyof typeof NUMBERS): { label: string; max: number; placeholder: string | undefined } {
  const { code, whenEmpty, ...range } = { whenEmpty: undefined, ...NUMBERS[key] }
  return {
    ...range,
    label: say(code),
    placeholder: whenEmpty === null ? say('sampling-screen.no-cap') : whenEmpty?.toString(),
  }
}

/** What the form has. With a `fault`, which names the first number that is wrong, it cannot be run. */
export function useSamplingChoice(): { readonly choice: SamplingChoice; readonly fault: string | undefined } {
  const typed = useForm((form) => form.sampling)
  const wrong = KEYS.find((key) => {
    const value = typed[key]
    if (value === null) return !('whenEmpty' in NUMBERS[key])
    return value <= 0 || value > NUMBERS[key].max || (key !== 'maxCost' && !Number.isInteger(value))
  })
  return {
    choice: { ...typed, samples: typed.samples ?? 1, concurrency: typed.concurrency ?? 1 },
    fault:
      wrong &&
      say('sampling-screen.bad-number', {
        label: say(NUMBERS[wrong].code),
        isWhole: wrong !== 'maxCost',
        max: NUMBERS[wrong].max,
      }),
  }
}

export function NumberFields(): ReactNode {
  const sampling = useForm((form) => form.sampling)
  return (
    <div className="row">
      {KEYS.map((key) => (
        <NumberField
          key={key}
          {...numberProps(key)}
          value={sampling[key]}
          onChange={(value) => setForm({ sampling: { ...sampling, [key]: value } })}
        />
      ))}
    </div>
  )
}
