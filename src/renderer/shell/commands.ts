import type { EngineState } from '../../domain/contract'
import type { Extent } from '../../domain/contract/calls'
import { isStatedFor } from '../../domain/model/agent'
import type { Run } from '../../domain/model/run'
import type { OpenSkill } from '../../domain/model/skill'
import { engine } from '../connection'
import { useGallery } from '../gallery/state'
import { act, setStore, type Tab } from '../store'

/** By label. The top bar's menus and the palette offer the same. */
export type Commands = Readonly<Record<string, () => unknown>>

export function skillCommands({ library }: EngineState, { trusted }: OpenSkill): Commands {
  return {
    [library ? 'Back to the library' : 'Open another skill…']: () => act(() => engine.closeSkill()),
    [trusted ? 'Stop trusting this folder' : 'Trust this folder']: () => act(() => engine.setTrust(!trusted)),
  }
}

export function runCommands({ finishedAt, agent, plan: { runsAhead } }: Run): Commands {
  const inWalkthrough = (work: () => Promise<void>) => () => act(work).then(() => setStore({ tab: 'walkthrough' }))
  return {
    ...(!finishedAt &&
      !isStatedFor(agent) && {
        [runsAhead ? 'Stop running ahead' : 'Run ahead: start the next case early']: () =>
          act(() => engine.setRunsAhead(!runsAhead)),
      }),
    ...(!finishedAt && { 'Finish this walkthrough now': inWalkthrough(() => engine.finishWalkthrough()) }),
    'New walkthrough…': inWalkthrough(() => engine.closeRun()),
  }
}

/** What Export means on this screen. */
export function useExtentShown({ sampling, walk }: EngineState, tab: Tab): Extent | null {
  const inGallery = useGallery(({ extent }) => extent)
  if (tab === 'gallery') return inGallery
  const run = tab === 'sampling' ? sampling : tab !== 'overview' && tab !== 'history' && walk?.run
  return run ? { runIds: [run.id] } : null
}
