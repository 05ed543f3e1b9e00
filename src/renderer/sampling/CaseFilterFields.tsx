import type { ReactNode } from 'react'
import type { Case } from '../../domain/model/case'
import { filterCases, tagsOf, withGolden } from '../../domain/model/case-filter'
import { unmatchedText } from '../../messages/case-filter'
import { say, words } from '../../messages/say'
import { setForm, useForm } from '../choices/form'
import { Button } from '../common/Button'

interface Filtered {
  /** What the filter chooses among: all the cases, or those that the release check asks for. */
  readonly offered: readonly Case[]
  readonly cases: readonly Case[]
  /** The golden cases that the filter would have left out. */
  readonly golden: number
  readonly isNarrowed: boolean
  /** With one, nothing can be run. */
  readonly fault: string | undefined
}

export function useFilteredCases(all: readonly Case[]): Filtered {
  const only = useForm((form) => form.only)
  const { text, tags } = useForm((form) => form.filter)
  const offered = all.filter(({ id, golden }) => !only || golden || only.includes(id))
  const names = text.split('\n').flatMap((line) => line.trim() || [])
  const isNarrowed = only !== null || names.length + tags.length > 0
  const matched = filterCases(offered, { names, tags })
  if (!(matched instanceof Set))
    return { offered, isNarrowed, cases: [], golden: 0, fault: words(unmatchedText(matched).message) }
  const cases = withGolden(offered, matched)
  return { offered, isNarrowed, cases, golden: cases.length - matched.size, fault: undefined }
}

/** `--case` and `--tag`. */
export function CaseFilterFields({ filtered }: { readonly filtered: Filtered }): ReactNode {
  const { offered, cases, golden, fault } = filtered
  const filter = useForm((form) => form.filter)
  const { text, tags } = filter
  if (offered.length < 2 && !text && tags.length === 0) return null
  // A chosen tag stays in view after its last case has lost it, so that it can be taken off.
  const known = [...new Set([...tagsOf(offered), ...tags])]
  const toggle = (tag: string): void =>
    setForm({ filter: { text, tags: tags.includes(tag) ? tags.filter((each) => each !== tag) : [...tags, tag] } })
  return (
    <section className="stack">
      <label className="stack labelled">
        <span className="caption">{say('case-filter.names')}</span>
        <textarea
          className="field case-filter"
          spellCheck={false}
          placeholder={say('case-filter.names.hint')}
          aria-invalid={fault !== undefined}
          value={text}
          onChange={({ target }) => setForm({ filter: { tags, text: target.value } })}
        />
      </label>
      {known.length > 0 && (
        <div className="row wrap case-tags" role="group" aria-label={say('case-filter.tags')}>
          <span className="muted">{say('case-filter.tags')}</span>
          {known.map((tag) => (
            <Button key={tag} className="small accent" aria-pressed={tags.includes(tag)} onClick={() => toggle(tag)}>
              <span className="ellipsis">{tag}</span>
            </Button>
          ))}
        </div>
      )}
      {(text.trim() !== '' || tags.length > 0) && (
        <p className={fault ? 'toned fail' : 'muted'} role="status">
          {fault ?? say('case-filter.count', { count: cases.length, of: offered.length, golden })}
        </p>
      )}
    </section>
  )
}
