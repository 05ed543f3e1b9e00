import type { Reading } from '../../domain/judge/expectations/reading'
import type { Tested } from '../../domain/model/expectation'
import type { Wording } from '../../domain/model/phrase'
import { detailPhrase } from '../../messages/expectation'

export const pass = (detail: Wording): Tested => ({ result: 'pass', detail })
export const fail = (detail: Wording): Tested => ({ result: 'fail', detail })
export const unknown = (detail: Wording): Tested => ({ result: 'not-measured', detail })

/** A reading in the form that evidence stores. */
export function worded({ result, detail }: Reading, source?: 'file'): Tested {
  return { result, detail: detailPhrase(detail, source) }
}
