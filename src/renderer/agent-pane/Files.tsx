import { useCallback, useState, type ReactNode } from 'react'
import type { Attempt, ProducedFile } from '../../domain/run'
import { clip, counted } from '../../domain/words'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'

const LONGEST_SHOWN = 200_000

function Content({ attemptId, path }: { readonly attemptId: string; readonly path: string }): ReactNode {
  const text = useAnswer(useCallback(() => engine.readProducedFile(attemptId, path), [attemptId, path]))
  return text === null ? (
    <p className="muted">It is kept with the attempt, but is not text.</p>
  ) : (
    <pre>{clip(text ?? '', LONGEST_SHOWN)}</pre>
  )
}

function File({ attemptId, file }: { readonly attemptId: string; readonly file: ProducedFile }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  return (
    <details className="file" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <span className="mono">{file.path}</span> <span className="muted">{counted(file.bytes, 'byte')}</span>
      </summary>
      {isOpen &&
        (file.kept ? (
          <Content attemptId={attemptId} path={file.path} />
        ) : (
          <p className="muted">It was past the limit, and only its name was kept.</p>
        ))}
    </details>
  )
}

export function Files({ attempt }: { readonly attempt: Attempt }): ReactNode {
  const files = useAnswer(useCallback(() => engine.listProducedFiles(attempt.id), [attempt]))
  if (files?.length === 0) return <p className="placeholder">No files. They are collected when a turn ends.</p>
  return files?.map((file) => <File key={`${file.path} ${file.bytes}`} attemptId={attempt.id} file={file} />)
}
