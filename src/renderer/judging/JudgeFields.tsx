import type { ReactNode } from 'react'
import { groupAgents } from '../../domain/contract/agent-groups'
import type { CliAgentId } from '../../domain/model/agent'
import type { JudgeChoice } from '../../domain/model/plan'
import { say } from '../../messages/say'
import { useOneAgent } from '../choices/OneAgent'
import { UsableAgents } from '../choices/UsableAgents'
import { setForm, useForm } from '../choices/form'
import { TextField, Toggle } from '../common/fields'
import { useStore } from '../store'

/** Null on a machine with no agent CLI. Its model is its own, since the same agent may be the one under test. */
export function useJudge(): (JudgeChoice & { readonly agent: CliAgentId }) | null {
  const agent = useOneAgent('asked')?.agent
  const { models, isBlind } = useForm((form) => form.judge)
  return agent ? { agent, model: models[agent]?.trim() || null, effort: null, isBlind } : null
}

export function JudgeFields(): ReactNode {
  const agents = useStore((store) => store.agents)
  const judge = useForm((form) => form.judge)
  const chosen = useJudge()
  return (
    <>
      <div className="card" role="radiogroup" aria-label={say('ruling.agent')}>
        <UsableAgents
          type="radio"
          group="judge"
          agents={groupAgents(agents ?? []).usable}
          isChosen={(id) => id === chosen?.agent}
          onChange={(asked) => setForm({ asked })}
          fieldsOf={({ id }) => (
            <TextField
              label={say('ruling.model')}
              placeholder={say('ruling.model.default')}
              value={judge.models[id] ?? ''}
              onChange={(model) => setForm({ judge: { ...judge, models: { ...judge.models, [id]: model } } })}
            />
          )}
        />
      </div>
      <Toggle
        label={say('ruling.blind')}
        about={say('ruling.blind.about')}
        value={judge.isBlind}
        onChange={(isBlind) => setForm({ judge: { ...judge, isBlind } })}
      />
    </>
  )
}
