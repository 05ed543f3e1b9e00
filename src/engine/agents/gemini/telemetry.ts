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

function telemetryFile({ scratch }: Place): string {
  return join(scratch, 'telemetry.json')
}

/** Headless, only this tells why the model stopped. As variables, since the user's would win over a setting. */
export function telemetryVariables(place: Place): Launch['env'] {
  const values = { ENABLED: 'true', TARGET: 'local', OUTFILE: telemetryFile(place), LOG_PROMPTS: 'false' }
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [`GEMINI_TELEMETRY_${name}`, value]))
}

/** Why the model ended its last answer, such as `length`. Gemini has written it out once it has exited. */
export function finishReason(place: Place): string | undefined {
  const path = telemetryFile(place)
  // Indented records, one after another.
  const records = existsSync(path) ? readFileSync(path, 'utf8').split(/^(?=\{)/m) : []
  return records
    .filter((record) => record.includes('finish_reasons'))
    .flatMap((record) => Response.safeParse(parseJson(record)).data?.attributes.finish_reasons ?? [])
    .at(-1)
}
