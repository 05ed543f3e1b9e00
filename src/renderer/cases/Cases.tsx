import type { ReactNode } from 'react'
import { GROUP_LABELS, groupOf, GROUPS, type Case } from '../../domain/case'
import { expectationLabel } from '../../domain/expectations'
import type { OpenSkill } from '../../domain/skill'
import { counted } from '../../domain/words'
import { Callout } from '../common/Callout'
import { Page } from '../common/Page'
import { AddCases } from './AddCases'

function CaseRow({ each: { prompt, expectedResult, expectations, source } }: { readonly each: Case }): ReactNode {
  const expected = [expectedResult, ...expectations.map(expectationLabel)].filter(Boolean).join(' · ')
  return (
    <li className="item row top">
      <div className="grow">
        <p>{prompt}</p>
        {expected && <p className="muted">{expected}</p>}
      </div>
      <span className="mono muted">
        {source?.file}:{source?.line}
      </span>
    </li>
  )
}

export function Cases({ skill: { cases, caseProblems } }: { readonly skill: OpenSkill }): ReactNode {
  return (
    <Page
      title="Cases"
      lead={`${counted(cases.length, 'case')}, read from the skill’s own files. Edit those, and this list follows.`}
    >
      {caseProblems.map(({ file, line, message }, index) => (
        <Callout key={index} tone="warn" problem={{ message, remedy: `${file}:${line}` }} />
      ))}
      {GROUPS.map((group) => {
        const members = cases.filter((each) => groupOf(each) === group)
        if (members.length === 0) return null
        return (
          <section key={group} className="stack">
            <h2>
              {GROUP_LABELS[group]} · {members.length}
            </h2>
            <ul className="card">
              {members.map((each) => (
                <CaseRow key={each.id} each={each} />
              ))}
            </ul>
          </section>
        )
      })}
      <AddCases />
    </Page>
  )
}
