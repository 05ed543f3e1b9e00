import './previews.css'
import { Download, FolderOpen } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Delivery } from '../../domain/contract'
import { leftOut, previewOf, shownFiles, type Deliverable } from '../../domain/model/deliverables'
import type { Attempt } from '../../domain/model/run'
import { leftOutText } from '../../messages/deliverables'
import { phrase, sentences } from '../../messages/phrase'
import { say, words } from '../../messages/say'
import { Button } from '../common/Button'
import { saveFile } from '../common/save-file'
import { useAnswer } from '../common/use-answer'
import { desktop, engine } from '../connection'
import { act, showDone } from '../store'
import { FilePreview } from './FilePreview'
import { Reply } from './Reply'
import { addressOf, fetchBytes } from './addresses'

/** The "path" that selects the reply. */
const REPLY = ''

export interface Choice {
  /** The file to show, where this attempt has it. Null for the likeliest result. */
  readonly path: string | null
  readonly onChoose: (path: string) => void
}

interface Props extends Partial<Choice> {
  readonly attempt: Attempt
  /** What to offer. By default, both. */
  readonly only?: 'reply' | 'files'
  readonly isSmall?: boolean
}

function FileActions({
  attempt,
  base,
  file,
}: {
  readonly attempt: Attempt
  readonly base: string
  readonly file: Deliverable
}): ReactNode {
  const { path } = file
  async function save(): Promise<void> {
    const saved = await saveFile({
      fileName: path.split('/').at(-1) ?? path,
      text: await fetchBytes(`${addressOf(base, path)}?skillwalk-source`),
    })
    if (saved && desktop) showDone(phrase('preview.saved', { path: saved }))
  }
  const show = async (): Promise<void> => desktop?.showInFolder(await engine.unpackDeliverables(attempt.id), path)
  return (
    <>
      <Button
        className="quiet small"
        aria-label={say('preview.save')}
        title={say('preview.save')}
        onClick={() => void act(save)}
      >
        <Download />
      </Button>
      {desktop && (
        <Button
          className="quiet small"
          aria-label={say('preview.show-in-folder')}
          title={say('preview.show-in-folder')}
          onClick={() => void act(show)}
        >
          <FolderOpen />
        </Button>
      )}
    </>
  )
}

function nameOf({ path, kind }: Deliverable): string {
  return kind === 'screenshot'
    ? say('preview.screenshot')
    : kind === 'changed'
      ? say('preview.changed-file', { path })
      : path
}

function Browser({
  attempt,
  only,
  isSmall = false,
  delivery,
  ...choice
}: Props & { readonly delivery: Delivery }): ReactNode {
  const { base, files } = delivery
  const [own, setOwn] = useState<string | null>(null)
  const [sourceOf, setSourceOf] = useState<string | null>(null)
  const { path = own, onChoose = setOwn } = choice
  const shown = shownFiles(files)
  const file = path === REPLY && !only ? undefined : (shown.find((each) => each.path === path) ?? shown[0])
  const hasSource = file && (/^(html|markdown|csv)$/.test(previewOf(file.path)) || /\.svg$/i.test(file.path))
  const asSource = sourceOf === file?.path
  const remarks = leftOut(files).map(leftOutText)
  if (only && files.length === 0) return <p className="placeholder">{say('preview.no-files')}</p>
  return (
    <div className={`deliverables ${isSmall ? 'small' : ''}`}>
      {shown.length > 0 && (
        <header className="row">
          <select
            className="field"
            aria-label={say('preview.file')}
            value={file?.path ?? REPLY}
            onChange={({ target }) => (onChoose(target.value), target.blur())}
          >
            {shown.map((each) => (
              <option key={each.path} value={each.path}>
                {nameOf(each)}
              </option>
            ))}
            {!only && <option value={REPLY}>{say('preview.reply')}</option>}
          </select>
          {shown.length > 1 && !isSmall && (
            <span className="muted">{say('preview.file-count', { count: shown.length })}</span>
          )}
          <span className="push" />
          {hasSource && (
            <Button
              className="quiet small accent"
              aria-pressed={asSource}
              onClick={() => setSourceOf(asSource ? null : file.path)}
            >
              {file.kind === 'changed' ? say('preview.changes') : say('preview.source')}
            </Button>
          )}
          {file && <FileActions {...{ attempt, base, file }} />}
        </header>
      )}
      {remarks.length > 0 && <p className="left-out warn">{words(sentences(...remarks))}</p>}
      <div className="preview" tabIndex={0} role="group" aria-label={say('preview.title')}>
        {file ? (
          <FilePreview key={`${file.path} ${file.hash}`} {...{ base, file, asSource, isSmall }} />
        ) : (
          !only && <Reply evidence={attempt.evidence} base={base} />
        )}
      </div>
    </div>
  )
}

/** What an attempt gave back: its reply, and each file that it created or changed. */
export default function Deliverables(props: Props): ReactNode {
  const { attempt, only } = props
  const answer = useAnswer(['listDeliverables', attempt.id], async () => ({
    id: attempt.id,
    ...(await engine.listDeliverables(attempt.id)),
  }))
  const delivery = answer?.id === attempt.id ? answer : undefined
  if (only === 'reply') return <Reply evidence={attempt.evidence} base={delivery?.base} />
  return delivery && <Browser key={attempt.id} {...props} delivery={delivery} />
}
