import type { ReactNode } from 'react'
import { faultsAmong } from '../../domain/model/case'
import { isUnmet } from '../../domain/model/requirement'
import { countResults } from '../../domain/model/scripts'
import { countBySeverity, type OpenSkill } from '../../domain/model/skill'
import { clip } from '../../domain/model/words'
import { counted } from '../../messages/amounts'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { setStore, useStore } from '../store'

/** What layers 1 and 2 have found, before a model call is spent on it. */
export function Warnings({ skill }: { readonly skill: OpenSkill }): ReactNode {
  const { error } = countBySeverity(skill.findings)
  const unread = faultsAmong(skill.caseProblems).length
  const unmet = useStore((store) => store.engine?.requirements)?.filter(isUnmet) ?? []
  const failed = useStore((store) => (store.engine ? countResults(store.engine.scripts).failed : 0))
  const errors = {
    message: `The checks found ${counted(error, 'error')}.`,
    remedy: 'Correcting them first costs no model call.',
  }
  const problems = {
    message: `The case files have ${counted(unread, 'problem')}.`,
    remedy: 'What could not be read will not be tested.',
  }
  return (
    <>
      {(skill.problem ?? error > 0) && (
        <Callout tone="fail" problem={skill.problem ?? errors}>
          <Button onClick={() => setStore({ tab: 'checks' })}>See checks</Button>
        </Callout>
      )}
      {unmet.length > 0 && (
        <Callout
          tone="warn"
          problem={{
            message: `The skill needs what it will not have: ${clip(unmet.map(({ name }) => name).join(', '), 120)}.`,
            remedy: 'Cases may fail for that, and not for a fault of the skill’s.',
          }}
        >
          <Button onClick={() => setStore({ tab: 'checks' })}>See requirements</Button>
        </Callout>
      )}
      {failed > 0 && (
        <Callout tone="fail" problem={{ message: `${counted(failed, 'script test')} failed.`, remedy: errors.remedy }}>
          <Button onClick={() => setStore({ tab: 'scripts' })}>See scripts</Button>
        </Callout>
      )}
      {unread > 0 && (
        <Callout tone="warn" problem={problems}>
          <Button onClick={() => setStore({ tab: 'cases' })}>See cases</Button>
        </Callout>
      )}
    </>
  )
}
