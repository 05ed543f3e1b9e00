import { create } from 'zustand'
import type { LibraryRow, NextStep } from '../../domain/model/library'
import { DEFAULT_SETUP } from '../../domain/model/plan'
import { setForm } from '../choices/form'
import { engine } from '../connection'
import { showRouting } from '../routing/show'
import { act, setStore, type Tab } from '../store'

export type RunKind = 'walk' | 'sample'

/** The run that the tester is about to start, and the folders of its skills. */
export const usePlanned = create<{ readonly kind: RunKind; readonly folders: readonly string[] } | null>(() => null)

export function plan(kind: RunKind, rows: readonly LibraryRow[]): void {
  // The neighbours and the rule of the skill that was last open must not be staged beside all the others.
  setForm({ setup: DEFAULT_SETUP })
  usePlanned.setState({ kind, folders: rows.map(({ folder }) => folder) }, true)
}

export function closePlan(): void {
  usePlanned.setState(null, true)
}

type Dialog = 'sign-off' | 'try-description' | { readonly exportOf: 'release' }

export function openSkill({ folder, checked }: LibraryRow, tab?: Tab, dialog?: Dialog): void {
  setStore({ tab: tab ?? (checked?.counts.error ? 'checks' : 'overview') })
  void act(() => engine.openFolder(folder)).then((isOpen) => isOpen && dialog && setStore({ dialog }))
}

const STEPS: Record<NextStep, (row: LibraryRow) => void> = {
  'fix-checks': (row) => openSkill(row, 'checks'),
  'fix-cases': (row) => openSkill(row, 'cases'),
  'add-cases': (row) => openSkill(row, 'cases'),
  'run-scripts': (row) => openSkill(row, 'scripts'),
  'see-scripts': (row) => openSkill(row, 'scripts'),
  'see-failure': (row) => openSkill(row, 'overview'),
  'see-blocker': (row) => openSkill(row, 'overview'),
  routing: () => showRouting(),
  walk: (row) => plan('walk', [row]),
  // A rate that is not measured lacks no case's result, and its blocker says what to sample.
  sample: (row) => (row.release?.toSample.cases ? plan('sample', [row]) : openSkill(row, 'overview')),
  'sign-off': (row) => openSkill(row, 'overview', 'sign-off'),
  export: (row) => openSkill(row, 'overview', { exportOf: 'release' }),
}

export function takeStep(row: LibraryRow): void {
  if (row.release) STEPS[row.release.step](row)
}
