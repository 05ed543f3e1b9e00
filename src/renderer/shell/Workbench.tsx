import type { ReactNode } from 'react'
import type { EngineState } from '../../domain/contract'
import type { OpenSkill } from '../../domain/skill'
import { Cases } from '../cases/Cases'
import { Checks } from '../checks/Checks'
import { useShortcuts } from '../common/use-shortcuts'
import { Gallery } from '../gallery/Gallery'
import { History } from '../history/History'
import { CellDialog } from '../sampling/CellDialog'
import { Sampling } from '../sampling/Sampling'
import { Scripts } from '../scripts/Scripts'
import { setStore, useStore } from '../store'
import { Start } from '../walkthrough/Start'
import { Walkthrough } from '../walkthrough/Walkthrough'
import { ShortcutsDialog, TesterDialog } from './dialogs'
import { StatusBar } from './StatusBar'
import { TopBar } from './TopBar'

export default function Workbench({
  state,
  skill,
}: {
  readonly state: EngineState
  readonly skill: OpenSkill
}): ReactNode {
  const tab = useStore((store) => store.tab)
  const dialog = useStore((store) => store.dialog)
  const { walk, activity, home, sampling } = state
  useShortcuts({ '?': () => setStore({ dialog: 'shortcuts' }) })
  return (
    <>
      <TopBar state={state} skill={skill} />
      <main>
        {tab === 'checks' && <Checks skill={skill} requirements={state.requirements} />}
        {tab === 'scripts' && <Scripts skill={skill} report={state.scripts} />}
        {tab === 'cases' && <Cases skill={skill} />}
        {tab === 'sampling' && <Sampling skill={skill} sampling={sampling} />}
        {tab === 'gallery' && <Gallery skill={skill} />}
        {tab === 'history' && <History />}
        {tab === 'walkthrough' &&
          (walk ? (
            <Walkthrough key={walk.run.id} skill={skill} walk={walk} activity={activity} />
          ) : (
            <Start skill={skill} activity={activity} />
          ))}
      </main>
      <StatusBar state={state} skill={skill} />
      {dialog === 'shortcuts' && <ShortcutsDialog />}
      {dialog === 'tester' && <TesterDialog tester={home.tester} />}
      {sampling && dialog && typeof dialog === 'object' && <CellDialog sampling={sampling} cell={dialog} />}
    </>
  )
}
