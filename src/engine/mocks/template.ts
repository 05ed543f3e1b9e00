// `{{input.<field>}}` and `{{file:<path>}}`, whose path may have `{input.<field>}`.
import { asPlainText, valueAt } from './conditions'

const PLACEHOLDER = /\{\{\s*(?:input\.([^{}\s]+)|file:\s*((?:[^{}]|\{input\.[^{}]+\})+?))\s*\}\}/g

/** The files that it names whatever the call. */
export function fixedFilesIn(template: string): string[] {
  return [...template.matchAll(PLACEHOLDER)].flatMap(([, , path]) => (path && !path.includes('{') ? path : []))
}

/** In one pass, so that an argument which looks like a placeholder stays text. `lacking` is a file that is not there. */
export function filled(
  template: string,
  input: unknown,
  fileAt: (path: string) => string | undefined,
): { text: string; lacking: string | undefined } {
  let lacking: string | undefined
  const textAt = (field: string): string => asPlainText(valueAt(input, field))
  const text = template.replace(PLACEHOLDER, (_, field: string | undefined, written: string) => {
    if (field) return textAt(field)
    const path = written.replace(/\{input\.([^{}]+)\}/g, (_, inner: string) => textAt(inner))
    const content = path.split('/').includes('..') ? undefined : fileAt(path)
    if (content === undefined) lacking ??= written
    return content ?? ''
  })
  return { text, lacking }
}
