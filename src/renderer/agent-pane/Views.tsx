import './agent-pane.css'
import { Tabs } from 'radix-ui'
import type { ReactNode, Ref } from 'react'
import { eventsOf } from '../../domain/model/evidence'
import type { Attempt } from '../../domain/model/run'
import { say } from '../../messages/say'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import Deliverables from '../previews/Deliverables'
import { Told } from './Told'

interface Props {
  readonly attempt: Attempt | undefined
  readonly revisionId: string
  readonly view: string
  readonly setView: (view: string) => void
  /** The first view, which stays alive behind the others. */
  readonly main?: { readonly label: string; readonly isText: boolean; readonly content: ReactNode }
  readonly status: ReactNode
  readonly footer?: ReactNode
  readonly ref?: Ref<HTMLElement>
}

function Instructions({ revisionId }: Pick<Props, 'revisionId'>): ReactNode {
  return <pre>{useAnswer(['readInstructions', revisionId], () => engine.readInstructions(revisionId))}</pre>
}

/** What an attempt's agent was given and gave back, one view at a time. */
export function Views({ attempt, revisionId, view, setView, main, status, footer, ref }: Props): ReactNode {
  const evidence = attempt?.evidence ?? []
  const views: [value: string, label: string, content: ReactNode][] = [
    [
      'reply',
      say('pane.reply'),
      attempt ? <Deliverables attempt={attempt} only="reply" /> : <p className="placeholder">{say('pane.no-reply')}</p>,
    ],
    [
      'files',
      say('pane.files'),
      attempt && attempt.mode !== 'manual' && <Deliverables attempt={attempt} only="files" />,
    ],
    ['told', say('pane.told'), eventsOf(evidence, 'skills-listed').length > 0 && <Told evidence={evidence} />],
    ['skill', 'SKILL.md', <Instructions revisionId={attempt?.revision.id ?? revisionId} />],
  ]
  const offered = views.filter(([value, , content]) => Boolean(content) || value === view)
  return (
    <Tabs.Root asChild value={view} onValueChange={setView}>
      <section className="agent-pane" aria-label={say('common.agent')} ref={ref}>
        <header className="row">
          <Tabs.List className="row views" aria-label={say('pane.views')}>
            {main && <Tabs.Trigger value="main">{main.label}</Tabs.Trigger>}
            {offered.map(([value, label]) => (
              <Tabs.Trigger key={value} value={value}>
                {label}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          {status}
        </header>
        {main && (
          <Tabs.Content
            className={main.isText ? 'view text' : 'view'}
            value="main"
            forceMount
            hidden={view !== 'main'}
            tabIndex={-1}
          >
            {main.content}
          </Tabs.Content>
        )}
        {offered.map(([value, , content]) => (
          <Tabs.Content key={value} className={value === 'files' ? 'view files' : 'view text'} value={value}>
            {content}
          </Tabs.Content>
        ))}
        {footer}
      </section>
    </Tabs.Root>
  )
}
