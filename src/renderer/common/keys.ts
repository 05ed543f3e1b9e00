import type { Tab } from '../store'

export const isMac = navigator.userAgent.includes('Mac')
export const MODIFIER = isMac ? '⌘' : 'Ctrl+'

/** What each screen's keys do, for the sheet and the palette. Keys that share a line are split by spaces. */
export const KEYS: Partial<Record<Tab, Readonly<Record<string, string>>>> = {
  walkthrough: {
    '1 2 3 4 5': 'Score, or clear that score',
    P: 'Pass',
    F: 'Fail',
    B: 'Blocked',
    Enter: 'Save, and send the next case',
    N: 'Write a note',
    R: 'Run again, on the skill as it is now',
    E: 'Invoke the skill explicitly',
    A: 'Tick all in the checklist',
    G: 'Make a failed case golden',
    S: 'Skip',
    T: 'Try a prompt that is not listed',
    K: 'Keep that prompt as a case',
    M: 'Write a follow-up message',
    'L D O': 'State: loaded, did not, other skill',
    '↑ ↓': 'Look at another case',
    F6: 'Go to the terminal, and back',
  },
  cases: {
    A: 'Add a case',
    E: 'Edit this case',
    V: 'Paste a list of cases',
    X: 'Select the case, to relabel several',
    D: 'Draft cases with an agent',
    Delete: 'Delete this case',
    U: 'Undo',
    '/': 'Search the cases',
    '↑ ↓': 'Choose a case',
    '[ ]': 'Move it up or down',
  },
  gallery: {
    '1 2 3 4 5': 'Score',
    '← →': 'Choose a sample',
    '↑ ↓': 'Choose a criterion',
    O: 'One at a time, or side by side',
    C: 'Compare blind',
  },
}
