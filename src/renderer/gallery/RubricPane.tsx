import type { ReactNode } from 'react'
import { rubricKey, type Rubric } from '../../domain/model/rubric'
import { basisOf, onRubric, type Exhibit } from '../../domain/results/gallery'
import { criteriaLabel } from '../../messages/figures'
import { modelScoringText } from '../../messages/gallery'
import { scoreNames, shownRubric } from '../../messages/rubric'
import { say } from '../../messages/say'
import { scoresOn } from './scoring'
import { setGallery } from './state'

interface Props {
  readonly exhibit: Exhibit
  readonly rubric: Rubric
  readonly criterion: number
  readonly onScore: (criterion: number, value: number) => void
}

function ModelScores({ exhibit, rubric }: Pick<Props, 'exhibit' | 'rubric'>): ReactNode {
  const { modelScorings, judgedOn } = exhibit
  const current = onRubric(modelScorings, rubric)
  const isHidden = judgedOn.includes(rubricKey(rubric)) && !current?.scores
  const judged = isHidden ? undefined : (current ?? modelScorings.find(({ scores }) => scores))
  if (!judged && !isHidden) return null
  const text = judged && modelScoringText(judged)
  const basis = judged && basisOf(judged.rubric, rubric)
  return (
    <section className="stack tight model-scores" aria-label={say('gallery-screen.model-scores')}>
      <h2>{text?.title ?? say('gallery-screen.model-scores')}</h2>
      {text && <p>{text.scores}</p>}
      <p className="muted">{text?.reason ?? say('gallery-screen.model-hidden')}</p>
      {basis && <p className="muted">{say('gallery-screen.basis', { basis: say(`gallery.${basis}`) })}</p>}
    </section>
  )
}

/** The tester's score, where the buttons of today's rubric cannot show it. */
function StandingScore({ exhibit: { scoring }, rubric }: Pick<Props, 'exhibit' | 'rubric'>): ReactNode {
  const basis = scoring && basisOf(scoring.rubric, rubric)
  if (!basis) return null
  return (
    <section className="stack tight model-scores" aria-label={say('gallery-screen.your-score')}>
      <h2>{say('gallery-screen.your-score')}</h2>
      <p>{criteriaLabel(scoring)}</p>
      <p className="muted">{say('gallery-screen.earlier-score', { basis: say(`gallery.${basis}`) })}</p>
    </section>
  )
}

export function RubricPane({ exhibit, rubric, criterion, onScore }: Props): ReactNode {
  const scores = scoresOn(exhibit, rubric)
  return (
    <>
      <StandingScore {...{ exhibit, rubric }} />
      {shownRubric(rubric).map(({ name, about, anchors }, index) => (
        <section
          key={index}
          className="criterion stack"
          aria-label={name}
          aria-current={index === criterion}
          onMouseDown={() => setGallery({ criterion: index })}
        >
          <div className="row">
            <strong className="grow">{name}</strong>
            {anchors.map((anchor, at) => (
              <button
                key={at}
                title={anchor || scoreNames()[at]}
                aria-pressed={scores[index] === at + 1}
                onClick={() => onScore(index, at + 1)}
              >
                {at + 1}
              </button>
            ))}
          </div>
          {about && <p className="muted">{about}</p>}
          <dl>
            {(anchors.some(Boolean) || index !== criterion ? anchors : scoreNames()).map(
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
