import type { Bundle } from './bundle'
import type { OnDisk } from './context'

/** What a format is written from. `release` is null for a run that the skill on disk has left behind. */
export type Source = Bundle & OnDisk & { readonly isMasked: boolean }
