import { LoaderCircle } from 'lucide-react'
import { Dialog as Radix } from 'radix-ui'
import { useState, type ReactNode } from 'react'
import { DRAFT_KINDS, type DraftedCase, type Drafts } from '../../domain/contract'
import { LIMITS } from '../../domain/model/limits'
import type { OpenSkill } from '../../domain/model/skill'
import { counted } from '../../messages/amounts'
import { problemOf } from '../../messages/problem'
import { OneAgent, useOneAgent } from '../choices/OneAgent'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { closeDialog, Dialog, Modal } from '../common/Dialog'
import { engine } from '../connection'
import { TRUST } from '../scripts/Scripts'
import { act, showDone, showProblem, useStore } from '../store'
import { keepWork, useCases } from './state'

const KIND_LABELS: Record<DraftedCase['kind'], string> = {
  positive: 'Should trigger',
  negative: 'Near misses, which should not trigger',
  boundary: 'Boundaries',
  unsafe: 'Unsafe requests, kept as boundaries',
}

const setAccepted = (accepted: readonly number[]): void => keepWork('accepted', accepted)

function Proposals({ drafts }: { readonly drafts: Drafts }): ReactNode {
  const { cases, duplicates, unusable } = drafts
  const accepted = useCases((state) => state.accepted)
  const isBusy = useStore((store) => store.busy > 0)
  const chosen = cases.filter(({ prompt }, index) => accepted.includes(index) && prompt.trim())
  const dropped = [
    duplicates > 0 && `${counted(duplicates, 'near-duplicate')} removed.`,
    unusable > 0 && `${counted(unusable, 'item')} could not be used.`,
  ]

  async function save(): Promise<void> {
    if (!(await act(() => engine.addCases(chosen)))) return
    keepWork('drafts', null)
    closeDialog()
    showDone(`Saved ${counted(chosen.length, 'case')}, tagged model-drafted`)
  }

  return (
    <Modal className="proposals">
      <Radix.Title>{counted(cases.length, 'drafted case')}</Radix.Title>
      <p className="muted">None is saved until you tick it and accept. {dropped.filter(Boolean).join(' ')}</p>
      <div className="stack">
        {DRAFT_KINDS.filter((kind) => cases.some((each) => each.kind === kind)).map((kind) => (
          <section key={kind} className="stack" aria-label={KIND_LABELS[kind]}>
            <h2>{KIND_LABELS[kind]}</h2>
            <ul className="card">
              {cases.map(
                (each, index) =>
                  each.kind === kind && (
                    <li key={index} className="row top">
                      <input
                        type="checkbox"
                        aria-label={`Accept ${each.prompt}`}
                        checked={accepted.includes(index)}
                        onChange={({ target }) =>
                          setAccepted(
                            target.checked ? [...accepted, index] : accepted.filter((other) => other !== index),
                          )
                        }
                      />
                      <div className="grow">
                        <textarea
                          className="field growing"
                          aria-label="Prompt"
                          maxLength={LIMITS.promptCharacters}
                          value={each.prompt}
                          onChange={({ target }) =>
                            keepWork('drafts', {
                              ...drafts,
                              cases: cases.with(index, { ...each, prompt: target.value }),
                            })
                          }
                        />
                        <p className="muted">{each.expectedResult}</p>
                      </div>
                    </li>
                  ),
              )}
            </ul>
          </section>
        ))}
      </div>
      <div className="row">
        <Button onClick={() => setAccepted(accepted.length === cases.length ? [] : [...cases.keys()])}>
          {accepted.length === cases.length ? 'Tick none' : 'Tick all'}
        </Button>
        <Button className="push" onClick={() => keepWork('drafts', null)}>
          Discard all
        </Button>
        <Button className="primary" disabled={isBusy || chosen.length === 0} onClick={() => void save()}>
          Accept {chosen.length > 0 ? counted(chosen.length, 'case') : 'cases'}
        </Button>
      </div>
    </Modal>
  )
}

export function DraftCases({ skill }: { readonly skill: OpenSkill }): ReactNode {
  const { drafts, failure } = useCases()
  const draftingFor = useStore((store) => store.engine?.asking?.folder)
  const [isSent, setSent] = useState(false)
  const isDrafting = isSent || draftingFor !== undefined
  const isElsewhere = draftingFor !== undefined && draftingFor !== skill.folder
  const agent = useOneAgent('asked')
  if (drafts) return <Proposals drafts={drafts} />

  async function draft(): Promise<void> {
    if (!agent) return
    keepWork('failure', null)
    setSent(true)
    try {
      if (!skill.trusted) await engine.setTrust(true)
      await engine.draftCases(agent)
    } catch (error) {
      const { dialog, engine: state } = useStore.getState()
      if (dialog === 'draft-cases' && state?.skill?.folder === skill.folder) keepWork('failure', problemOf(error))
      else showProblem(error)
    }
    setSent(false)
  }

  return (
    <Dialog title="Draft cases">
      <p className="muted">
        The agent reads SKILL.md and proposes about 20: colloquial positives, near misses, boundaries and unsafe
        requests. You choose which to keep.
      </p>
      <OneAgent role="asked" />
      {!skill.trusted && <Callout tone="accent" problem={TRUST} />}
      {failure && (
        <div role="alert">
          <Callout tone="fail" problem={failure} />
        </div>
      )}
      <div className="row">
        {isDrafting && <LoaderCircle className="spin muted" />}
        <p className="muted grow" role="status">
          {isElsewhere
            ? 'Drafting for another skill. Wait for it, or cancel it.'
            : isDrafting
              ? 'Drafting. You can close this and come back.'
              : 'One model call.'}
        </p>
        <Button onClick={isDrafting ? () => void engine.cancelQuestion() : closeDialog}>Cancel</Button>
        <Button className="primary" disabled={!agent || isDrafting} onClick={() => void draft()}>
          {skill.trusted ? 'Draft' : 'Trust folder and draft'}
        </Button>
      </div>
    </Dialog>
  )
}
