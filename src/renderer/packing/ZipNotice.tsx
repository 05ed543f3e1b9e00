import './packing.css'
import { FileArchive } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ZipCopy } from '../../domain/model/pack'
import { phrase } from '../../messages/phrase'
import { say } from '../../messages/say'
import { writeClipboard } from '../common/clipboard'
import { openFolder } from '../home/open-folder'
import { act, showDone } from '../store'

export default function ZipNotice({ zip, folder, edited }: ZipCopy): ReactNode {
  const copyPath = (): Promise<void> =>
    writeClipboard(folder).then(() => showDone(phrase('zip.copy.copied', { folder })))
  return (
    <aside className="row zip-notice" aria-label={say('zip.copy.title')}>
      <FileArchive />
      <span className="grow" title={zip}>
        {say('zip.copy.notice', { zip: zip.split(/[/\\]/).at(-1) })}
      </span>
      {edited && (
        <button className="link" title={edited} onClick={() => void openFolder(edited)}>
          {say('zip.copy.open-edited')}
        </button>
      )}
      <button className="link" title={folder} onClick={() => void act(copyPath)}>
        {say('zip.copy.path')}
      </button>
    </aside>
  )
}
