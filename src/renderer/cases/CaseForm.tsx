import type { ReactNode } from 'react'
import { missingFixture } from '../../domain/model/case-advice'
import type { CaseFields } from '../../domain/judge/case-fields'
import { LIMITS } from '../../domain/model/limits'
import type { CaseMocks } from '../../domain/model/mocks'
import { rubricLabel } from '../../domain/model/rubric'
import { problem } from '../../messages/phrase'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { ExpectChoice } from '../common/ExpectChoice'
import { NumberField, TextField } from '../common/fields'
import { DialogueFields, ExpectationsOf, filledDialogue } from './DialogueFields'
import { MockFields } from './MockFields'
import { filledWorkspace, WorkspaceFields } from './WorkspaceFields'

export const PROMPT_BOX = 'case-prompt'

interface Props {
  readonly fields: CaseFields
  /** The skill's named checks. */
  readonly checks: readonly string[]
  /** Those of the case as it is saved. Null for a skill that has none. */
  readonly mocks: CaseMocks | null
  readonly onChange: (change: Partial<CaseFields>) => void
}

/** A list is kept as typed, blanks and all, so that the caret stays where it is. */
export function withoutBlanks(fields: CaseFields): CaseFields {
  const filled = (items: readonly string[]): string[] => items.flatMap((item) => item.trim() || [])
  const { tags, fixtures } = fields
  const expectations = fields.expectations.flatMap((each) =>
    each.value.trim() ? [{ ...each, value: each.value.trim() }] : [],
  )
  return {
    ...{ ...fields, tags: [...new Set(filled(tags))], fixtures: filled(fixtures) },
    ...filledDialogue({ ...fields, expectations }),
    workspace: filledWorkspace(fields.workspace),
  }
}

function TextBox({
  label,
  value,
  onChange,
  ...rest
}: {
  readonly label: string
  readonly value: string
  readonly onChange: (value: string) => void
  readonly id?: string
  readonly placeholder?: string
}): ReactNode {
  return (
    <label className="stack labelled">
      <span className="caption">{label}</span>
      <textarea
        className="field growing"
        aria-label={label}
        maxLength={LIMITS.promptCharacters}
        value={value}
        onChange={({ target }) => onChange(target.value)}
        {...rest}
      />
    </label>
  )
}

export function CaseForm({ fields, checks, mocks, onChange }: Props): ReactNode {
  const pointer = missingFixture(withoutBlanks(fields))
  const toggled = (check: string): string[] =>
    fields.checks.includes(check) ? fields.checks.filter((each) => each !== check) : [...fields.checks, check]
  const known = [...new Set([...checks, ...fields.checks])]
  return (
    <>
      <TextBox
        id={PROMPT_BOX}
        label={say('common.prompt')}
        placeholder={say('cases-screen.form.prompt-hint')}
        value={fields.prompt}
        onChange={(prompt) => onChange({ prompt })}
      />
      {pointer && <Callout tone="warn" problem={problem('cases-screen.form.no-fixture', { pointer })} />}
      <ExpectChoice value={fields.expect} onChange={(expect) => onChange({ expect })} />
      <TextBox
        label={say('cases-screen.form.expected')}
        placeholder={say('cases-screen.form.expected-hint')}
        value={fields.expectedResult}
        onChange={(expectedResult) => onChange({ expectedResult })}
      />
      <ExpectationsOf {...{ fields, onChange }} />
      {known.length > 0 && (
        <section className="stack">
          <h2>{say('cases-screen.form.checks')}</h2>
          <div className="row wrap">
            {known.map((check) => (
              <Button
                key={check}
                className="small accent"
                aria-pressed={fields.checks.includes(check)}
                onClick={() => onChange({ checks: toggled(check) })}
              >
                {check}
              </Button>
            ))}
          </div>
        </section>
      )}
      <div className="row">
        <TextField
          label={say('cases-screen.form.tags')}
          placeholder={say('cases-screen.form.tags-hint')}
          value={fields.tags.join(', ')}
          onChange={(text) => onChange({ tags: text.split(/[,，、] ?/) })}
        />
        <TextField
          label={say('cases-screen.form.title')}
          value={fields.title}
          onChange={(title) => onChange({ title })}
        />
        <NumberField
          label={say('cases-screen.form.timeout')}
          placeholder={String(LIMITS.turnSeconds)}
          value={fields.timeout}
          onChange={(timeout) => onChange({ timeout })}
        />
      </div>
      <TextBox
        label={say('cases-screen.form.project')}
        placeholder={say('cases-screen.form.project-hint')}
        value={fields.project}
        onChange={(project) => onChange({ project })}
      />
      <TextBox
        label={say('cases-screen.form.fixtures')}
        placeholder={say('cases-screen.form.fixtures-hint')}
        value={fields.fixtures.join('\n')}
        onChange={(text) => onChange({ fixtures: text.split('\n') })}
      />
      {mocks && <MockFields saved={mocks} path={fields.mocks} onChange={(path) => onChange({ mocks: path })} />}
      <WorkspaceFields value={fields.workspace} onChange={(workspace) => onChange({ workspace })} />
      {fields.rubric.length > 0 && (
        <p className="muted">{say('cases-screen.form.rubric', { rubric: rubricLabel(fields.rubric) })}</p>
      )}
      <DialogueFields {...{ fields, onChange }} />
      <TextBox
        label={say('cases-screen.form.reason')}
        placeholder={say('cases-screen.form.reason-hint')}
        value={fields.note}
        onChange={(note) => onChange({ note })}
      />
    </>
  )
}
