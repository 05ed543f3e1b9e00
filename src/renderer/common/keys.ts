import type { Code } from '../../messages/say'
import type { Tab } from '../store'

export const isMac = navigator.userAgent.includes('Mac')
// Not translated: the name of a key.
export const MODIFIER = isMac ? '⌘' : 'Ctrl+'
// Not translated: the name of a key.
export const ENTER = 'Enter'

/** What each screen's keys do, for the sheet and the palette. Keys that share a line are split by spaces. */
export const KEYS: Partial<Record<Tab, Readonly<Record<string, Code>>>> = {
  walkthrough: {
    '1 2 3 4 5': 'keys.score',
    P: 'keys.pass',
    F: 'keys.fail',
    B: 'keys.blocked',
    Enter: 'keys.save',
    N: 'keys.note',
    R: 'keys.run-again',
    E: 'keys.explicit',
    A: 'keys.tick-all',
    Y: 'all-met.key',
    W: 'grant.key',
    G: 'keys.golden',
    S: 'keys.skip',
    T: 'keys.try',
    K: 'keys.keep',
    M: 'keys.follow-up',
    'L D O': 'keys.report',
    '↑ ↓': 'keys.other-case',
    F6: 'keys.terminal',
  },
  cases: {
    A: 'keys.add',
    E: 'keys.edit',
    V: 'keys.paste-cases',
    X: 'keys.select',
    D: 'keys.draft',
    Delete: 'keys.delete',
    U: 'common.undo',
    '/': 'keys.search',
    '↑ ↓': 'keys.choose-case',
    '[ ]': 'keys.move',
  },
  gallery: {
    '1 2 3 4 5': 'common.score',
    '← →': 'keys.sample',
    '↑ ↓': 'keys.criterion',
    O: 'keys.layout',
    C: 'keys.blind',
  },
}
