import { GATE } from './gate'
import { JUDGE } from './judge'
import { RESULTS } from './results'

/** The English catalogue, in ICU message syntax, by code. */
export const EN = { ...JUDGE, ...RESULTS, ...GATE }
