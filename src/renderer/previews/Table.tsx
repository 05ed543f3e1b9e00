import type { ReactNode } from 'react'
import { LIMITS } from '../../domain/model/limits'
import { clip } from '../../domain/model/words'
import { say } from '../../messages/say'
import { rowsOf } from './rows'

const { previewRows: MOST_ROWS, previewColumns: MOST_COLUMNS } = LIMITS

export function Table({ path, text }: Readonly<Record<'path' | 'text', string>>): ReactNode {
  const rows = rowsOf(path, text, MOST_ROWS + 2)
  const [header = [], ...body] = rows.map((cells) => cells.slice(0, MOST_COLUMNS).map((cell) => clip(cell, 500)))
  return (
    <div className="reply sheet">
      <table>
        <thead>
          <tr>
            {header.map((cell, index) => (
              <th key={index}>{cell}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {body.slice(0, MOST_ROWS).map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, index) => (
                <td key={index}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {(body.length > MOST_ROWS || rows.some(({ length }) => length > MOST_COLUMNS)) && (
        <p className="muted">{say('preview.more-rows', { rows: MOST_ROWS, columns: MOST_COLUMNS })}</p>
      )}
    </div>
  )
}
