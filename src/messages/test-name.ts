import type { Wording } from '../domain/model/phrase'
import { WHOLE_RUN } from '../domain/model/scripts'
import { phrase } from './phrase'

/** A script test's name for a reader. Skillwalk names only one result itself. */
export const testName = (name: string): Wording => (name === WHOLE_RUN ? phrase('script-run.whole') : name)
