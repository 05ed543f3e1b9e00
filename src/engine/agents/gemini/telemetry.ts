import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { parseJson } from '../../../domain/model/json'
import type { Launch, Place } from '../agent'

const Response = z.object({
  attributes: z.object({
    'event.name': z.literal('gemini_cli.api_response'),
    role: z.literal('main'),
    finish_reasons: z.array(z.string()),
  }),
})

const ApiEvent = z.object({
  attributes: z.object({ status_code: z.unknown().optional(), error: z.string().optional() }),
})

function telemetryFile({ scratch }: Place): string {
  return join(scratch, 'telemetry.json')
}

/** Only this tells why the model stopped, or live of a 404. As variables, since the user's would win over a setting. */
export function telemetryVariables(place: Place): Launch['env'] {
  const values = { ENABLED: 'true', TARGET: 'local', OUTFILE: telemetryFile(place), LOG_PROMPTS: 'false' }
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [`GEMINI_TELEMETRY_${name}`, value]))
}

function recordsWith(place: Place, word: string): unknown[] {
  const path = telemetryFile(place)
  // Indented records, one after another.
  const records = existsSync(path) ? readFileSync(path, 'utf8').split(/^(?=\{)/m) : []
  return records.filter((record) => record.includes(word)).map(parseJson)
}

/** Why the model ended its last answer, such as `length`. Gemini has written it out once it has exited. */
export function finishReason(place: Place): string | undefined {
  return recordsWith(place, 'finish_reasons')
    .flatMap((record) => Response.safeParse(record).data?.attributes.finish_reasons ?? [])
    .at(-1)
}

/** The error's words, if its last request, if only to choose a model, was answered with a 404. */
export function lastNotFound(place: Place): string | undefined {
  const last = recordsWith(place, 'gemini_cli.api_')
    .flatMap((record) => ApiEvent.safeParse(record).data?.attributes ?? [])
    .at(-1)
  return last?.status_code === 404 ? (last.error ?? '404') : undefined
}
