import './attention'
import './leaving'
import type { ReactNode } from 'react'
import type { EngineState } from '../../domain/contract'
import type { OpenSkill } from '../../domain/model/skill'
import { Cases } from '../cases/Cases'
import { Checks } from '../checks/Checks'
import { useForm } from '../choices/form'
import { Gallery } from '../gallery/Gallery'
import { AttemptDialog } from '../history/AttemptDialog'
import { ChangesDialog } from '../history/Changes'
import { ExportDialog } from '../history/ExportDialog'
import { History } from '../history/History'
import { Overview } from '../overview/Overview'
import { TryDescription } from '../overview/TryDescription'
import { CellDialog } from '../sampling/CellDialog'
import { Sampling } from '../sampling/Sampling'
import { Scripts } from '../scripts/Scripts'
import { useStore } from '../store'
import { Start } from '../walkthrough/Start'
import { Walkthrough } from '../walkthrough/Walkthrough'
import { DigestingBar } from './DigestingBar'
import { StatusBar } from './StatusBar'
import { TesterDialog } from './TesterDialog'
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
  const about = typeof dialog === 'object' && dialog
  const { walk, activity, home, sampling } = state
  // A new engine opens the last walkthrough, which must not hide a retest that was asked for.
  const isRetesting = useForm((form) => form.only !== null) && walk?.run.finishedAt !== null
  return (
    <>
      <TopBar state={state} skill={skill} />
      {state.digesting && <DigestingBar {...state.digesting} />}
      <main>
        {tab === 'overview' && <Overview {...{ state, skill }} />}
        {tab === 'checks' && <Checks skill={skill} requirements={state.requirements} />}
        {tab === 'scripts' && <Scripts {...{ state, skill }} />}
        {tab === 'cases' && <Cases skill={skill} />}
        {tab === 'sampling' && <Sampling skill={skill} sampling={sampling} />}
        {tab === 'gallery' && <Gallery skill={skill} />}
        {tab === 'history' && <History />}
        {tab === 'walkthrough' &&
          (walk && !isRetesting ? (
            <Walkthrough key={walk.run.id} skill={skill} walk={walk} activity={activity} />
          ) : (
            <Start skill={skill} activity={activity} />
          ))}
      </main>
      <StatusBar state={state} skill={skill} />
      {dialog === 'try-description' && <TryDescription {...{ skill, state }} />}
      {dialog === 'tester' && <TesterDialog tester={home.tester} />}
      {about && 'caseId' in about && sampling && <CellDialog sampling={sampling} cell={about} />}
      {about && 'attemptIds' in about && <AttemptDialog key={about.attemptIds.join()} attemptIds={about.attemptIds} />}
      {about && 'exportOf' in about && <ExportDialog extent={about.exportOf} />}
      {about && 'changesSince' in about && <ChangesDialog since={about.changesSince} />}
    </>
  )
}
