import { againstClock } from './clock'

/** Says how a value differs from a user's schema, or nothing if it matches. Throws if the schema cannot be used, or its patterns take too long. */
export type SchemaCheck = (schema: object, json: unknown, name: string) => string

/** Ajv is large, and most runs never need it. */
export async function loadSchemaCheck(): Promise<SchemaCheck> {
  const [{ default: Draft7 }, { default: Draft2020 }] = await Promise.all([import('ajv'), import('ajv/dist/2020.js')])
  return (schema: { $schema?: unknown }, json, name) => {
    const Ajv = /draft-0/.test(String(schema.$schema)) ? Draft7 : Draft2020
    const ajv = new Ajv({
      allErrors: true,
      strictTypes: false,
      strictTuples: false,
      validateFormats: false,
      logger: false,
    })
    // OpenAPI's and authors' own annotations. Any other unknown keyword is a slip, and would check nothing.
    const annotations = JSON.stringify(schema).match(/(?<=")(x-[\w-]+|example)(?=":)/g) ?? []
    ajv.addVocabulary([...new Set(annotations)])
    // With `$async`, Ajv would answer with a promise.
    const validate = ajv.compile({ ...schema, $schema: undefined, $async: undefined })
    // Compiling is not timed: on a busy machine it alone can take as long as a pattern may.
    return againstClock(() => validate(json)) ? '' : ajv.errorsText(validate.errors?.slice(0, 20), { dataVar: name })
  }
}
