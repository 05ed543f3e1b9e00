import './packing.css'
import { useState, type ReactNode } from 'react'
import type { Release } from '../../domain/gate/release'
import type { Pack } from '../../domain/model/pack'
import { PLACE_IDS, type PlaceId } from '../../domain/model/place'
import { revisionLabel, type Finding, type OpenSkill } from '../../domain/model/skill'
import { omissionGroups } from '../../messages/omissions'
import { packSize, packStanding } from '../../messages/pack'
import { phrase, problem } from '../../messages/phrase'
import { PLACE_NAMES } from '../../messages/places'
import { say } from '../../messages/say'
import { SEVERITY_TONES } from '../checks/Source'
import { Button } from '../common/Button'
import { Callout, ProblemText } from '../common/Callout'
import { closeDialog, Dialog } from '../common/Dialog'
import { Mark } from '../common/Mark'
import { saveFile } from '../common/save-file'
import { useAnswer } from '../common/use-answer'
import { desktop, engine } from '../connection'
import { act, showDone, useStore } from '../store'

async function save(fileName: string, places: PlaceId[], sha256: string): Promise<void> {
  if (desktop) {
    const path = await desktop.chooseFile(fileName)
    if (!path) return
    await engine.savePack(places, sha256, path)
    showDone(phrase('history.export.saved', { path }))
  } else {
    const encoded = (await engine.savePack(places, sha256, null)) ?? ''
    await saveFile({ fileName, text: Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0)) })
  }
  closeDialog()
}

function Paths({ title, paths }: { readonly title: string; readonly paths: readonly string[] }): ReactNode {
  return (
    <details className="item result omitted">
      <summary className="row">
        <strong>{title}</strong>
        <span className="mono muted ellipsis push">{paths.slice(0, 5).join(say('list.comma'))}</span>
      </summary>
      <pre tabIndex={0}>{paths.join('\n')}</pre>
    </details>
  )
}

function Findings({ findings }: { readonly findings: readonly Finding[] }): ReactNode {
  if (findings.length === 0) return null
  return (
    <ul className="card" aria-label={say('checks-screen.findings')}>
      {findings.map((finding, index) => (
        <li key={index} className="item stack tight">
          <div className="row">
            <span className={`chip ${SEVERITY_TONES[finding.severity]}`}>
              {say(`checks-screen.severity.${finding.severity}`)}
            </span>
            <span className="mono muted ellipsis">{`${finding.file}:${finding.line}`}</span>
          </div>
          <ProblemText problem={finding} />
        </li>
      ))}
    </ul>
  )
}

function Contents({ pack: { zip, files, leftOut, findings } }: { readonly pack: Pack }): ReactNode {
  const omitted = omissionGroups(leftOut).flatMap(({ paths }) => paths)
  return (
    <>
      {!zip && <Callout tone="fail" problem={problem('pack.refused')} />}
      <Findings findings={findings.filter(({ severity }) => severity !== 'note')} />
      {zip && (
        <div className="card">
          <Paths title={packSize(files.length, zip.bytes)} paths={files} />
          {omitted.length > 0 && <Paths title={say('pack.left-out', { count: omitted.length })} paths={omitted} />}
        </div>
      )}
    </>
  )
}

export function PackDialog({ release, skill }: { readonly release: Release; readonly skill: OpenSkill }): ReactNode {
  const [places, setPlaces] = useState<PlaceId[]>([])
  const isBusy = useStore((store) => store.busy > 0)
  const asked = [places, skill.revision?.id, skill.findings.length].join()
  const answer = useAnswer(['previewPack', asked], async () => ({ asked, pack: await engine.previewPack(places) }))
  // The last answer stands until the next arrives, and was for another site or version.
  const pack = answer?.asked === asked ? answer.pack : null
  const { gate, revision } = release
  const version = revision ? revisionLabel(revision) : ''
  const declared = skill.places.flatMap(({ name, declared }) => (declared ? [name] : []))
  return (
    <Dialog className="pack" title={say('pack.title', { name: skill.name })}>
      <p className="muted">{say('pack.about')}</p>
      <label className="stack labelled">
        <span className="caption">{say('pack.site')}</span>
        <select
          className="field"
          value={places[0] ?? ''}
          onChange={({ target }) => setPlaces(PLACE_IDS.filter((place) => place === target.value))}
        >
          <option value="">{say('pack.site.declared', { count: declared.length, names: declared })}</option>
          {PLACE_IDS.map((place) => (
            <option key={place} value={place}>
              {PLACE_NAMES[place]}
            </option>
          ))}
        </select>
      </label>
      {pack ? <Contents pack={pack} /> : <p role="status">{say('pack.busy')}</p>}
      {pack?.zip && (
        <div className="row top">
          <Mark kind={gate.signOff && gate.ready ? 'pass' : 'unvisited'} />
          <p className="grow">{packStanding(gate, version)}</p>
        </div>
      )}
      <div className="row">
        <Button className="push" onClick={closeDialog}>
          {say('common.cancel')}
        </Button>
        <Button
          className="primary"
          disabled={!pack?.zip || isBusy}
          onClick={() => void act(() => save(`${skill.name}.zip`, places, pack?.zip?.sha256 ?? ''))}
        >
          {say('pack.save')}
        </Button>
      </div>
    </Dialog>
  )
}
