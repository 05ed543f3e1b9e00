import type { ReactNode } from 'react'
import { say } from '../../messages/say'
import { setForm, useForm } from '../choices/form'
import { Toggle } from '../common/fields'

export function AllSamples(): ReactNode {
  const sampling = useForm((form) => form.sampling)
  return (
    <Toggle
      label={say('stopping.all-samples')}
      about={say('stopping.all-samples.about')}
      value={sampling.allSamples ?? false}
      onChange={(allSamples) => setForm({ sampling: { ...sampling, allSamples } })}
    />
  )
}
