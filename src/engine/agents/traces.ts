import { readFile } from 'node:fs/promises'
import { z } from 'zod'
import { parseJson } from '../../domain/model/json'
import type { Place } from './agent'
import { tracesFile } from './own-home'

/** The model can write to the list of traces, so whatever `path` is, only what bears the place's tag may go. */
type Forget = (path: string, tag: string) => Promise<void> | void

const FORGETTERS = import.meta.glob<Forget>('./*/traces.ts', { import: 'forget' })
const Trace = z.object({ agent: z.string(), path: z.string() })

/** Removes what a place's agent could not be kept from writing outside it. */
export async function removeTraces(place: Pick<Place, 'scratch'>, tag: string): Promise<void> {
  const lines = await readFile(tracesFile(place), 'utf8').catch(() => '')
  for (const line of new Set(lines.split('\n'))) {
    const trace = Trace.safeParse(parseJson(line)).data
    const forget = trace && (await FORGETTERS[`./${trace.agent}/traces.ts`]?.())
    if (trace) await forget?.(trace.path, tag)
  }
}
