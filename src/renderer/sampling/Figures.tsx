import type { ReactNode } from 'react'
import { columnKey } from '../../domain/model/column'
import type { AgentReport } from '../../domain/results/agent-report'
import { columnLabel } from '../../messages/column'
import { figureRows } from '../../messages/figures'
import { phrase, sentences } from '../../messages/phrase'
import { baselineAdvice, sideLabel } from '../../messages/sampling'
import { say, words } from '../../messages/say'
import { Prose } from '../common/Said'
import { byAgent, ColumnTable } from './ColumnTable'

export function Figures({ reports }: { readonly reports: readonly AgentReport[] }): ReactNode {
  const ordered = byAgent(reports)
  const columns = ordered.map(figureRows)
  const isAdjusted = reports.some(({ figures }) => figures.passRate.isAdjusted ?? figures.loadRate.isAdjusted)
  return (
    <section className="stack">
      <h2>{say('sampling-screen.figures')}</h2>
      <p className="muted">
        {words(
          sentences(
            phrase('sampling-screen.figures.about'),
            isAdjusted && phrase('stopping.rates-about'),
            phrase('sampling-screen.flaky-hint'),
          ),
        )}
      </p>
      <ColumnTable
        frame="card"
        className="by-agent"
        label={say('sampling-screen.figures')}
        leading={['']}
        columns={ordered}
      >
        <tbody>
          {columns[0]?.map(({ name }, index) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {columns.map((rows, column) => (
                <td key={column}>
                  {rows[index]?.value} <small className="muted">{rows[index]?.detail}</small>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </ColumnTable>
    </section>
  )
}

export function Baselines({ reports }: { readonly reports: readonly AgentReport[] }): ReactNode {
  if (!reports.some(({ baseline }) => baseline)) return null
  return (
    <section className="stack" aria-label={say('sampling-screen.baseline')}>
      <h2>{say('sampling-screen.baseline.title')}</h2>
      <ul className="card">
        {reports.map(
          ({ baseline, ...column }) =>
            baseline && (
              <li key={columnKey(column)} className="item stack tight">
                <p>
                  <strong>{say('sampling-screen.baseline.agent', { agent: columnLabel(column, reports) })}</strong>{' '}
                  <Prose text={baselineAdvice(baseline)} />
                </p>
                <p className="muted">
                  {say('sampling-screen.baseline.with', { result: sideLabel(baseline.withSkill) })}
                </p>
                <p className="muted">
                  {say('sampling-screen.baseline.without', { result: sideLabel(baseline.baseline) })}
                </p>
              </li>
            ),
        )}
      </ul>
    </section>
  )
}
