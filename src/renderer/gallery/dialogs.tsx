import type { ReactNode } from 'react'
import type { Case } from '../../domain/model/case'
import { LIMITS } from '../../domain/model/limits'
import { rubricKey, type Rubric } from '../../domain/model/rubric'
import type { OpenSkill } from '../../domain/model/skill'
import type { Exhibit } from '../../domain/results/gallery'
import { say } from '../../messages/say'
import { OneAgent, useOneAgent } from '../choices/OneAgent'
import { SetupFields } from '../choices/SetupFields'
import { StartRow } from '../choices/StartRow'
import { setForm, useForm } from '../choices/form'
import { closeDialog, Dialog } from '../common/Dialog'
import { NumberField, Toggle } from '../common/fields'
import { engine } from '../connection'
import { showProblem } from '../store'
import { setGallery } from './state'

/** How many attempts "Sample" would make. `start` is null while it cannot start. */
export function useSampler(snapshot: Case | undefined): { attempts: number; start: (() => Promise<void>) | null } {
  const choice = useOneAgent('maker')
  const { setup, gallery } = useForm()
  const samples = gallery.samples ?? 0
  const isValid = Number.isInteger(samples) && samples > 0 && samples <= LIMITS.samples
  async function start(): Promise<void> {
    if (choice && snapshot) await engine.sampleCase(snapshot.id, choice, setup, { ...gallery, samples })
    setGallery({ caseId: snapshot?.id ?? null, origin: null, exhibitId: null, criterion: 0 })
    closeDialog()
  }
  return { attempts: samples * (gallery.baseline ? 2 : 1), start: choice && snapshot && isValid ? start : null }
}

export function SampleDialog({ skill, snapshot }: { readonly skill: OpenSkill; readonly snapshot: Case }): ReactNode {
  const gallery = useForm((form) => form.gallery)
  const { attempts, start } = useSampler(snapshot)
  return (
    <Dialog title={say('gallery-screen.sample.title')}>
      <OneAgent role="maker" />
      <div className="row bottom">
        <NumberField
          label={say('gallery-screen.sample.count')}
          max={LIMITS.samples}
          value={gallery.samples}
          onChange={(samples) => setForm({ gallery: { ...gallery, samples } })}
        />
        <Toggle
          label={say('gallery-screen.sample.baseline')}
          about={say('gallery-screen.sample.baseline-about')}
          value={gallery.baseline}
          onChange={(baseline) => setForm({ gallery: { ...gallery, baseline } })}
        />
      </div>
      <SetupFields isHeadless />
      <StartRow
        label={say('gallery-screen.sample.start')}
        about={say('gallery-screen.sample.cost', { count: attempts })}
        needsTrust={!skill.trusted}
        onStart={start}
      />
    </Dialog>
  )
}

export function JudgeDialog({
  skill,
  exhibits,
  rubric,
}: {
  readonly skill: OpenSkill
  readonly exhibits: readonly Exhibit[]
  readonly rubric: Rubric
}): ReactNode {
  const choice = useOneAgent('asked')
  const left = exhibits.filter(({ judgedOn }) => !judgedOn.includes(rubricKey(rubric)))
  function start(): void {
    const ids = left.map(({ id }) => id)
    if (choice) engine.judgeExhibits(ids, rubric, choice).catch(showProblem)
    closeDialog()
  }
  return (
    <Dialog title={say('gallery-screen.ask.title')}>
      <p className="muted">{say('gallery-screen.ask.about')}</p>
      <OneAgent role="asked" />
      <StartRow
        label={say('gallery-screen.ask.start')}
        about={
          left.length > 0 ? say('gallery-screen.ask.cost', { count: left.length }) : say('gallery-screen.ask.done')
        }
        needsTrust={!skill.trusted}
        onStart={choice && left.length > 0 ? start : null}
      />
    </Dialog>
  )
}
