// A reporter for `node --test` that writes each result as a line of JSON.
import { relative } from 'node:path'

/** `fetch` says only that it failed, and keeps why in its cause. */
function causesOf(error, depth = 3) {
  const cause = depth > 0 && error?.cause
  return cause
    ? [
        `Caused by: ${cause.message || cause.code || cause}`,
        ...causesOf(cause.errors ? { cause: cause.errors[0] } : cause, depth - 1),
      ]
    : []
}

export default async function* report(events) {
  const printed = new Map()
  const unfinished = new Map()
  for await (const { type, data } of events) {
    const file = relative('.', data.file ?? '.')
    if (type === 'test:stdout' || type === 'test:stderr')
      printed.set(file, ((printed.get(file) ?? '') + data.message).slice(-8000))
    const [name, place] = [`${file}::${data.name}`, `${file}:${data.line}:${data.name}`]
    if (type === 'test:enqueue' && relative('.', data.name) !== file) unfinished.set(place, name)
    if (type !== 'test:pass' && type !== 'test:fail') continue
    unfinished.delete(place)
    const { error, type: kind } = data.details
    // A suite only repeats its tests' results, and a file with no test in it passes as itself.
    const isFile = relative('.', data.name) === file
    if (error ? error.failureType === 'subtestsFailed' : kind === 'suite' || isFile) continue
    const status = data.skip || data.todo ? 'skipped' : error ? 'failed' : 'passed'
    const output = [error?.cause?.stack ?? error?.message, ...causesOf(error?.cause), printed.get(file)]
      .filter(Boolean)
      .join('\n')
    printed.delete(file)
    yield `${JSON.stringify({ name: isFile ? file : name, status, output })}\n`
  }
  // Node counts a file that exits with 0 as passed, whatever was still to run.
  for (const name of unfinished.values()) yield `${JSON.stringify({ name, status: 'planned', output: '' })}\n`
}
