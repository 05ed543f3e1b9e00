import type { ReactNode } from 'react'
import Rendered, { type Components } from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { splitMarkdown } from '../../domain/model/preview-text'
import { say } from '../../messages/say'
import { addressFrom } from './addresses'
import { Lines } from './Lines'

/** Rendering takes seconds beyond these, and the terminal would wait. */
const LONGEST = 50_000
const MOST_MARKS = 6000
const TOO_DEEP = /(?:[>*+-] ?){60}|\[{60}/

interface Props {
  readonly text: string
  /** Where the attempt's files are served, and this text's own path among them. */
  readonly base: string | undefined
  readonly path: string
}

/** Links are shown and never followed, only the attempt's own images load, and raw HTML stays text. */
export function Markdown({ text, base, path }: Props): ReactNode {
  const isHeavy = text.length > LONGEST || (text.match(/[*_[\]|]/g)?.length ?? 0) > MOST_MARKS || TOO_DEEP.test(text)
  if (isHeavy) return <Lines text={text} />
  const { frontMatter, body } = splitMarkdown(text)
  const components: Components = {
    a: ({ href, children }) => <u title={href}>{children}</u>,
    img: ({ alt, src }) => {
      const address = base && typeof src === 'string' && addressFrom(base, path, src)
      return address ? (
        <img src={address} alt={alt} loading="lazy" />
      ) : (
        <span className="muted">{say('preview.image', { alt: alt ?? '' })}</span>
      )
    },
  }
  return (
    <div className="reply">
      {frontMatter && (
        <figure className="front-matter">
          <figcaption className="caption">{say('preview.front-matter')}</figcaption>
          <pre>{frontMatter}</pre>
        </figure>
      )}
      <Rendered remarkPlugins={[remarkGfm]} components={components}>
        {body}
      </Rendered>
    </div>
  )
}
