import { LoaderCircle } from 'lucide-react'
import { Dialog as Radix } from 'radix-ui'
import { useState, type ReactNode } from 'react'
import { DRAFT_KINDS, type Drafts } from '../../domain/contract'
import { LIMITS } from '../../domain/model/limits'
import type { OpenSkill } from '../../domain/model/skill'
import { phrase, sentences } from '../../messages/phrase'
import { problemOf } from '../../messages/problem'
import { say, words } from '../../messages/say'
import { OneAgent, useOneAgent } from '../choices/OneAgent'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { closeDialog, Dialog, Modal } from '../common/Dialog'
import { engine } from '../connection'
import { TRUST } from '../scripts/Scripts'
import { act, showDone, showProblem, useStore } from '../store'
import { keepWork, useCases } from './state'

const setAccepted = (accepted: readonly number[]): void => keepWork('accepted', accepted)

function Proposals({ drafts }: { readonly drafts: Drafts }): ReactNode {
  const { cases, duplicates, unusable } = drafts
  const accepted = useCases((state) => state.accepted)
  const isBusy = useStore((store) => store.busy > 0)
  const chosen = cases.filter(({ prompt }, index) => accepted.includes(index) && prompt.trim())
  const about = sentences(
    phrase('cases-screen.draft.hint'),
    duplicates > 0 && phrase('cases-screen.draft.duplicates', { count: duplicates }),
    unusable > 0 && phrase('cases-screen.draft.unusable', { count: unusable }),
  )

  async function save(): Promise<void> {
    if (!(await act(() => engine.addCases(chosen)))) return
    keepWork('drafts', null)
    closeDialog()
    showDone(phrase('cases-screen.draft.saved', { count: chosen.length }))
  }

  return (
    <Modal className="proposals">
      <Radix.Title>{say('cases-screen.draft.count', { count: cases.length })}</Radix.Title>
      <p className="muted">{words(about)}</p>
      <div className="stack">
        {DRAFT_KINDS.filter((kind) => cases.some((each) => each.kind === kind)).map((kind) => (
          <section key={kind} className="stack" aria-label={say(`cases-screen.draft-kind.${kind}`)}>
            <h2>{say(`cases-screen.draft-kind.${kind}`)}</h2>
            <ul className="card">
              {cases.map(
                (each, index) =>
                  each.kind === kind && (
                    <li key={index} className="row top">
                      <input
                        type="checkbox"
                        aria-label={say('cases-screen.draft.accept-one', { prompt: each.prompt })}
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
                          aria-label={say('common.prompt')}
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
          {accepted.length === cases.length ? say('cases-screen.tick-none') : say('cases-screen.tick-all')}
        </Button>
        <Button className="push" onClick={() => keepWork('drafts', null)}>
          {say('cases-screen.draft.discard')}
        </Button>
        <Button className="primary" disabled={isBusy || chosen.length === 0} onClick={() => void save()}>
          {say('cases-screen.draft.accept', { count: chosen.length })}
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
    <Dialog title={say('cases-screen.draft')}>
      <p className="muted">{say('cases-screen.draft.about')}</p>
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
            ? say('cases-screen.draft.elsewhere')
            : isDrafting
              ? say('cases-screen.draft.busy')
              : say('cases-screen.draft.cost')}
        </p>
        <Button onClick={isDrafting ? () => void engine.cancelQuestion() : closeDialog}>{say('common.cancel')}</Button>
        <Button className="primary" disabled={!agent || isDrafting} onClick={() => void draft()}>
          {skill.trusted ? say('cases-screen.draft.start') : say('cases-screen.draft.trust')}
        </Button>
      </div>
    </Dialog>
  )
}
