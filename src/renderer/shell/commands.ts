import type { EngineState } from '../../domain/contract'
import type { Extent } from '../../domain/contract/calls'
import { isStatedFor } from '../../domain/model/agent'
import type { Run } from '../../domain/model/run'
import type { OpenSkill } from '../../domain/model/skill'
import { say, type Code } from '../../messages/say'
import { engine } from '../connection'
import { useGallery } from '../gallery/state'
import { act, setStore, type Tab } from '../store'

/** By the code of each label. The top bar's menus and the palette offer the same. */
export type Commands = Readonly<Partial<Record<Code, () => unknown>>>

export function listCommands(commands: Commands): [Code, () => unknown][] {
  return Object.entries(commands) as [Code, () => unknown][]
}

export function byLabel(commands: Commands): Record<string, () => unknown> {
  return Object.fromEntries(listCommands(commands).map(([code, run]) => [say(code), run]))
}

export function skillCommands({ library }: EngineState, { trusted }: OpenSkill): Commands {
  return {
    [library ? 'palette.library' : 'palette.another-skill']: () => act(() => engine.closeSkill()),
    [trusted ? 'palette.distrust' : 'palette.trust']: () => act(() => engine.setTrust(!trusted)),
  }
}

export function runCommands({ finishedAt, agent, plan: { runsAhead } }: Run): Commands {
  const inWalkthrough = (work: () => Promise<void>) => () => act(work).then(() => setStore({ tab: 'walkthrough' }))
  return {
    ...(!finishedAt &&
      !isStatedFor(agent) && {
        [runsAhead ? 'palette.stop-ahead' : 'palette.run-ahead']: () => act(() => engine.setRunsAhead(!runsAhead)),
      }),
    ...(!finishedAt && { 'palette.finish': inWalkthrough(() => engine.finishWalkthrough()) }),
    'palette.new-walkthrough': inWalkthrough(() => engine.closeRun()),
  }
}

/** What Export means on this screen. */
export function useExtentShown({ sampling, walk }: EngineState, tab: Tab): Extent | null {
  const inGallery = useGallery(({ extent }) => extent)
  if (tab === 'gallery') return inGallery
  const run = tab === 'sampling' ? sampling : tab !== 'overview' && tab !== 'history' && walk?.run
  return run ? { runIds: [run.id] } : null
}
