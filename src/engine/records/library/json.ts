import { inWords } from '../../../messages/json'
import { render } from '../formats/json'
import { LIBRARY_FORMAT, RECORD_VERSION } from '../version'
import type { LibraryFormat } from './member'

/** Each entry is the skill's own record, with its own checksum, after a `name` and a `path` that are not in that. */
export const format: LibraryFormat<Buffer> = {
  partOf: (source) => Buffer.concat([...render(source)]),
  *join(_, members) {
    yield Buffer.from(`{"format":"${LIBRARY_FORMAT}","version":${RECORD_VERSION},"skills":[\n`)
    for (const [index, { name, path, error, part }] of members.entries()) {
      const head = JSON.stringify({ name, path, error }, inWords)
      yield Buffer.from((index > 0 ? ',' : '') + (part ? `${head.slice(0, -1)},` : `${head}\n`))
      if (part) yield part.subarray(1)
    }
    yield Buffer.from(']}\n')
  },
}
