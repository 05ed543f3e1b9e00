import { Fragment, type ReactNode } from 'react'
import Markdown, { type Components } from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { eventsOf, replyOf, type Evidence } from '../../domain/evidence'

/** Rendering takes seconds beyond this, and the terminal would wait. */
const LONGEST_RENDERED = 50_000

/** A model's links and images are shown, never followed or fetched. Raw HTML stays text. */
const INERT: Components = {
  a: ({ href, children }) => <u title={href}>{children}</u>,
  img: ({ alt }) => <span className="muted">[image: {alt}]</span>,
}

export default function Reply({ evidence }: { readonly evidence: Evidence }): ReactNode {
  const turns = [...new Set(evidence.map(({ turn }) => turn))].map((turn) =>
    evidence.filter((event) => event.turn === turn),
  )
  if (!turns.some(replyOf)) return <p className="placeholder">No reply.</p>
  return turns.map((turn, index) => (
    <Fragment key={index}>
      {index > 0 && <p className="asked">{eventsOf(turn, 'prompt')[0]?.text}</p>}
      <div className="reply">
        {replyOf(turn).length > LONGEST_RENDERED ? (
          <pre>{replyOf(turn)}</pre>
        ) : (
          <Markdown remarkPlugins={[remarkGfm]} components={INERT}>
            {replyOf(turn)}
          </Markdown>
        )}
      </div>
    </Fragment>
  ))
}
