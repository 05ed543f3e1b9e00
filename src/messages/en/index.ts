import { AGENTS } from './agents'
import { DESKTOP } from './desktop'
import { EXPECTATIONS } from './expectations'
import { GALLERY } from './gallery'
import { GATE } from './gate'
import { JUDGE } from './judge'
import { MODEL } from './model'
import { RESULTS } from './results'
import { SELF_TEST } from './self-test'

/** The English catalogue, in ICU message syntax, by code. */
export const EN = {
  ...MODEL,
  ...JUDGE,
  ...EXPECTATIONS,
  ...DESKTOP,
  ...RESULTS,
  ...GATE,
  ...GALLERY,
  ...AGENTS,
  ...SELF_TEST,
}
