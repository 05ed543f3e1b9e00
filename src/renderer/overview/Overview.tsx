import './overview.css'
import type { ReactNode } from 'react'
import type { EngineState } from '../../domain/contract'
import type { OpenSkill } from '../../domain/model/skill'
import { Judges } from '../judging/Judges'
import { PackDialog } from '../packing/PackDialog'
import { useStore } from '../store'
import { CaseGrid } from './CaseGrid'
import { GateCard } from './GateCard'
import { Layers } from './Layers'
import { SignOffDialog } from './SignOffDialog'
import { Targets } from './Targets'
import { TargetsDialog } from './TargetsDialog'
import { Trend } from './Trend'
import { useRelease } from './use-release'

export function Overview({ state, skill }: { readonly state: EngineState; readonly skill: OpenSkill }): ReactNode {
  const release = useRelease()
  const dialog = useStore((store) => store.dialog)
  return (
    <div className="page overview" tabIndex={0} aria-busy={!release}>
      {release && (
        <div>
          <GateCard {...{ release, state, skill }} />
          <Layers {...{ release, skill }} scripts={state.scripts} />
          <Judges judges={release.judges} />
          <div className="below">
            <CaseGrid release={release} />
            <div className="stack loose">
              <Targets {...{ release, state, skill }} />
              <Trend trend={release.trend} />
            </div>
          </div>
          {dialog === 'targets' && <TargetsDialog {...{ release, skill }} />}
          {dialog === 'pack' && <PackDialog {...{ release, skill }} />}
          {dialog === 'sign-off' && <SignOffDialog release={release} tester={state.home.tester} />}
        </div>
      )}
    </div>
  )
}
