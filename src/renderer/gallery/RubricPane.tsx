import type { ReactNode } from 'react'
import { AGENT_NAMES } from '../../domain/model/agent'
import { rubricKey, SCORE_LABELS, type Rubric } from '../../domain/model/rubric'
import { onRubric, type Exhibit } from '../../domain/results/gallery'
import { scoresOn } from './scoring'
import { setGallery } from './state'

interface Props {
  readonly exhibit: Exhibit
  readonly rubric: Rubric
  readonly criterion: number
  readonly onScore: (criterion: number, value: number) => void
}

function ModelScores({ exhibit, rubric }: Pick<Props, 'exhibit' | 'rubric'>): ReactNode {
  const judged = onRubric(exhibit.modelScorings, rubric)
  const isHidden = exhibit.judgedOn.includes(rubricKey(rubric)) && !judged?.scores
  if (!judged && !isHidden) return null
  return (
    <section className="stack tight model-scores" aria-label="A model’s scores">
      <h2>A model’s scores{judged && !isHidden && `: ${judged.model ?? AGENT_NAMES[judged.agent]}`}</h2>
      {isHidden ? (
        <p className="muted">Hidden until you have scored this sample.</p>
      ) : (
        <>
          <p>{judged?.scores?.map((score, index) => `${rubric[index]?.name} ${score}`).join(' · ') ?? 'Not judged'}</p>
          <p className="muted">{judged?.reason}</p>
        </>
      )}
    </section>
  )
}

export function RubricPane({ exhibit, rubric, criterion, onScore }: Props): ReactNode {
  const scores = scoresOn(exhibit, rubric)
  return (
    <>
      {rubric.map(({ name, about, anchors }, index) => (
        <section
          key={index}
          className="criterion stack"
          aria-label={name}
          aria-current={index === criterion}
          onPointerDown={() => setGallery({ criterion: index })}
        >
          <div className="row">
            <strong className="grow">{name}</strong>
            {anchors.map((anchor, at) => (
              <button
                key={at}
                title={anchor || SCORE_LABELS[at]}
                aria-pressed={scores[index] === at + 1}
                onClick={() => onScore(index, at + 1)}
              >
                {at + 1}
              </button>
            ))}
          </div>
          {about && <p className="muted">{about}</p>}
          <dl>
            {(anchors.some(Boolean) || index !== criterion ? anchors : SCORE_LABELS).map(
              (anchor, at) =>
                anchor && (
                  <div key={at} className="row top muted">
                    <dt>{at + 1}</dt>
                    <dd className="grow">{anchor}</dd>
                  </div>
                ),
            )}
          </dl>
        </section>
      ))}
      <ModelScores {...{ exhibit, rubric }} />
    </>
  )
}
