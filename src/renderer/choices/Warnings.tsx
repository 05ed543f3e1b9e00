import type { ReactNode } from 'react'
import { faultsAmong } from '../../domain/model/case'
import { isUnmet } from '../../domain/model/requirement'
import { countResults } from '../../domain/model/scripts'
import { countBySeverity, type OpenSkill } from '../../domain/model/skill'
import { clip } from '../../domain/model/words'
import { problem } from '../../messages/phrase'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { setStore, useStore } from '../store'

/** What the checks and script tests have found, before a model call is spent on it. */
export function Warnings({ skill }: { readonly skill: OpenSkill }): ReactNode {
  const { error } = countBySeverity(skill.findings)
  const unread = faultsAmong(skill.caseProblems).length
  const unmet = useStore((store) => store.engine?.requirements)?.filter(isUnmet) ?? []
  const failed = useStore((store) => (store.engine ? countResults(store.engine.scripts).failed : 0))
  return (
    <>
      {(skill.problem ?? error > 0) && (
        <Callout tone="fail" problem={skill.problem ?? problem('choices.errors', { count: error })}>
          <Button onClick={() => setStore({ tab: 'checks' })}>{say('choices.see-checks')}</Button>
        </Callout>
      )}
      {unmet.length > 0 && (
        <Callout
          tone="warn"
          problem={problem('choices.unmet', {
            names: clip(unmet.map(({ name }) => name).join(say('list.comma')), 120),
          })}
        >
          <Button onClick={() => setStore({ tab: 'checks' })}>{say('choices.see-requirements')}</Button>
        </Callout>
      )}
      {failed > 0 && (
        <Callout tone="fail" problem={problem('choices.scripts-failed', { count: failed })}>
          <Button onClick={() => setStore({ tab: 'scripts' })}>{say('choices.see-scripts')}</Button>
        </Callout>
      )}
      {unread > 0 && (
        <Callout tone="warn" problem={problem('choices.case-problems', { count: unread })}>
          <Button onClick={() => setStore({ tab: 'cases' })}>{say('choices.see-cases')}</Button>
        </Callout>
      )}
    </>
  )
}
