import { Fragment, type ReactNode } from 'react'
import { embeddedIn } from '../../domain/model/deliverables'
import { eventsOf, replyOf, type Evidence } from '../../domain/model/evidence'
import { say } from '../../messages/say'
import { FilePreview } from './FilePreview'
import { Markdown } from './Markdown'

interface Props {
  readonly evidence: Evidence
  /** Where the attempt's files are served. */
  readonly base: string | undefined
}

/** Each turn's reply, after any image or page that is inside it. */
export function Reply({ evidence, base }: Props): ReactNode {
  const turns = [...Map.groupBy(evidence, ({ turn }) => turn)].map(([number, events]) => ({
    number,
    asked: eventsOf(events, 'prompt')[0]?.text,
    text: replyOf(events),
  }))
  if (!turns.some(({ text }) => text)) return <p className="placeholder">{say('preview.no-reply')}</p>
  return turns.map(({ number, asked, text }) => (
    <Fragment key={number}>
      {number > 1 && <p className="asked">{asked}</p>}
      {base &&
        embeddedIn(text).map(({ path, code }) => (
          <div key={path + code.length} className="embedded">
            <FilePreview base={base} file={{ path: `.turn-${number}${path}`, kind: 'created', bytes: code.length }} />
          </div>
        ))}
      <Markdown text={text} base={base} path="reply" />
    </Fragment>
  ))
}
