import MarkdownIt from 'markdown-it'
import { embeddedIn, leftOut, previewOf, shownFiles } from '../../../../domain/model/deliverables'
import { LIMITS } from '../../../../domain/model/limits'
import { splitMarkdown } from '../../../../domain/model/preview-text'
import { clip } from '../../../../domain/model/words'
import { sizeLabel } from '../../../../messages/amounts'
import { leftOutText } from '../../../../messages/deliverables'
import { say } from '../../../../messages/say'
import { asPicture } from '../../../delivery/picture'
import { asText } from '../../../files/text'
import { documentKey } from '../../documents'
import { markup, Markup } from '../../markup'
import type { Source } from '../../source'
import { withAside } from '../../wording'
import { dataAddress, withOwnFiles } from './inlined'
import { office } from './office'

const LONGEST_TEXT = 20_000
const MOST_FILES = 6
/** Raw HTML, links and images stay as they were typed. */
const MARKDOWN = new MarkdownIt({ html: false }).disable(['link', 'image', 'autolink', 'reference'])

export function prose(text: string): Markup {
  const { frontMatter, body } = splitMarkdown(clip(text, LONGEST_TEXT))
  const front = frontMatter && markup`<p class="muted">${say('record.front-matter')}</p><pre>${frontMatter}</pre>`
  return markup`<div class="prose">${front}${new Markup(MARKDOWN.render(body))}</div>`
}

/** Previews of what attempts made, within one allowance for the whole record. */
export class Previews {
  constructor(
    private readonly source: Source,
    private room: number = LIMITS.previewsBytes,
  ) {}

  /** Undefined when there is no room for it. */
  private fitted(content: Buffer | undefined): Buffer | undefined {
    if (!content || content.length > this.room) return undefined
    this.room -= content.length
    return content
  }

  private shown(path: string, read: (path: string) => Buffer | undefined): Markup | null {
    const content = read(path)
    if (!content) return null
    const text = asText(content)
    if (text?.trim() === '') return markup`<p class="muted">${say('record.empty-file')}</p>`
    const kind = previewOf(path)
    if (kind === 'image') return markup`<img alt="${path}" src="${dataAddress(path, asPicture(path, content))}">`
    // Not translated: it is markup.
    if (kind === 'audio' || kind === 'video')
      return markup`<${kind} controls src="${dataAddress(path, content)}"></${kind}>`
    if (text === null || kind === 'pdf') return null
    if (kind === 'html') {
      const still = /<script/i.test(text) && markup`<p class="muted">${say('record.no-scripts')}</p>`
      return markup`<iframe sandbox title="${path}" srcdoc="${withOwnFiles(text, path, read)}"></iframe>${still}`
    }
    return kind === 'markdown' ? prose(text) : markup`<pre>${clip(text, LONGEST_TEXT)}</pre>`
  }

  /** An Office file counts by the size of its preview. */
  private document(path: string, hash: string | null): Markup | null {
    const preview = this.source.documents?.get(documentKey(path, hash))
    const shown = preview && office(preview)
    return shown && this.fitted(Buffer.from(shown.text)) ? shown : null
  }

  of(attemptId: string, reply: string): Markup {
    const all = this.source.kept[attemptId]?.files ?? []
    const files = shownFiles(all)
    const embedded = embeddedIn(reply)
    const contents = new Map<string, Buffer | undefined>([
      ...files.map(({ path, hash }) => [path, this.source.blobs.get(hash ?? '')] as const),
      ...embedded.map(({ path, code }) => [path, Buffer.from(code)] as const),
    ])
    const read = (path: string): Buffer | undefined => this.fitted(contents.get(path))
    const figure = (caption: string, shown: Markup | null): Markup =>
      markup`<figure><figcaption>${shown ? caption : say('record.not-shown', { caption })}</figcaption>${shown}</figure>`
    const figures = [
      ...embedded.map(({ path }) => figure(say('record.in-reply'), this.shown(path, read))),
      ...files
        .filter(({ kind }, index) => index < MOST_FILES || kind === 'screenshot')
        .map(({ path, bytes, hash }) =>
          figure(withAside(path, sizeLabel(bytes)), this.document(path, hash) ?? this.shown(path, read)),
        ),
    ]
    const more = files
      .slice(MOST_FILES)
      .filter(({ kind }) => kind !== 'screenshot')
      .map(({ path }) => path)
    const notes = [
      ...(more.length > 0 ? [say('record.more-files', { paths: clip(more.join(say('list.comma')), 400) })] : []),
      ...leftOut(all).map(leftOutText),
    ]
    return markup`${figures.length > 0 && markup`<div class="previews">${figures}</div>`}${notes.map((note) => markup`<p class="muted">${note}</p>`)}`
  }
}
