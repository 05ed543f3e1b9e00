import MarkdownIt from 'markdown-it'
import { embeddedIn, leftOut, previewOf, shownFiles } from '../../../../domain/model/deliverables'
import { LIMITS } from '../../../../domain/model/limits'
import { clip } from '../../../../domain/model/words'
import { sizeLabel } from '../../../../messages/amounts'
import { leftOutText } from '../../../../messages/deliverables'
import { contentTypeOf } from '../../../files/content-type'
import { asText } from '../../../files/text'
import { markup, Markup } from '../../markup'
import type { Source } from '../../source'

const LONGEST_TEXT = 20_000
const MOST_FILES = 6
/** Raw HTML, links and images stay as they were typed. */
const MARKDOWN = new MarkdownIt({ html: false }).disable(['link', 'image', 'autolink', 'reference'])

export function prose(text: string): Markup {
  return markup`<div class="prose">${new Markup(MARKDOWN.render(clip(text, LONGEST_TEXT)))}</div>`
}

/** Previews of what attempts made, within one allowance for the whole record. */
export class Previews {
  private room: number = LIMITS.previewsBytes

  constructor(private readonly source: Source) {}

  private shown(path: string, content: Buffer | undefined): Markup | null {
    if (!content || content.length > this.room) return null
    this.room -= content.length
    const kind = previewOf(path)
    const address = (): string => `data:${contentTypeOf(path).replaceAll(' ', '')};base64,${content.toString('base64')}`
    if (kind === 'image') return markup`<img alt="${path}" src="${address()}">`
    if (kind === 'audio' || kind === 'video') return markup`<${kind} controls src="${address()}"></${kind}>`
    const text = kind === 'pdf' ? null : asText(content)
    if (text === null) return null
    if (kind === 'html') return markup`<iframe sandbox title="${path}" srcdoc="${text}"></iframe>`
    return kind === 'markdown' ? prose(text) : markup`<pre>${clip(text, LONGEST_TEXT)}</pre>`
  }

  of(attemptId: string, reply: string): Markup {
    const all = this.source.kept[attemptId]?.files ?? []
    const files = shownFiles(all)
    const figure = (caption: string, shown: Markup | null): Markup =>
      markup`<figure><figcaption>${caption}${shown ? '' : ', not shown here'}</figcaption>${shown}</figure>`
    const figures = [
      ...embeddedIn(reply).map(({ path, code }) => figure('In the reply', this.shown(path, Buffer.from(code)))),
      ...files
        .filter(({ kind }, index) => index < MOST_FILES || kind === 'screenshot')
        .map(({ path, hash, bytes }) =>
          figure(`${path} (${sizeLabel(bytes)})`, this.shown(path, this.source.blobs.get(hash ?? ''))),
        ),
    ]
    const more = files
      .slice(MOST_FILES)
      .filter(({ kind }) => kind !== 'screenshot')
      .map(({ path }) => path)
    const notes = [
      ...(more.length > 0 ? [`Also made: ${clip(more.join(', '), 400)}`] : []),
      ...leftOut(all).map(leftOutText),
    ]
    return markup`${figures.length > 0 && markup`<div class="previews">${figures}</div>`}${notes.map((note) => markup`<p class="muted">${note}</p>`)}`
  }
}
