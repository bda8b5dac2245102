import type { Attachment, Depiction } from 'parquet-floorplan'
import type { ComponentChildren } from 'preact'
import { oneLine } from '../../common/cellText.tsx'
import { formatCount } from '../../ui/format.ts'
import { Icon } from '../../ui/Icon.tsx'
import { describeAttachment, describeFully, Labels, Sketch, Sparkline, speakerOf } from './figures.tsx'
import { isPicture } from './thumbnails.ts'

function Picture({ attachment, address }: { attachment: Attachment; address: string }) {
  const title = describeFully(attachment)
  return <img class="attachment thumbnail" src={address} alt={title} title={title} draggable={false} />
}

function Chip({ attachment }: { attachment: Attachment }) {
  const isPlayable = /^(audio|video)\//.test(attachment.mediaType)
  return (
    <span class="attachment tag" title={isPicture(attachment) ? 'It cannot be drawn.' : undefined}>
      <Icon name={isPlayable ? 'run' : isPicture(attachment) ? 'alert' : 'file'} />
      {describeAttachment(attachment)}
    </span>
  )
}

const times = (count: number) => <span class="muted">{formatCount(count)} ×</span>

function drawAttachments({ attachments, count, caption }: Depiction, thumbnails: (string | undefined)[]) {
  const drawn = attachments.map((attachment, i) => {
    const thumbnail = thumbnails[i]
    return thumbnail ? (
      <Picture key={i} attachment={attachment} address={thumbnail} />
    ) : (
      <Chip key={i} attachment={attachment} />
    )
  })
  const [first] = attachments
  const isOnePicture = count === 1 && first && thumbnails[0]
  return (
    <>
      {count > 1 && times(count)}
      {isOnePicture ? <span class="picture-slot">{drawn}</span> : drawn}
      {caption ? (
        <span class="clip">{oneLine(caption)}</span>
      ) : (
        isOnePicture && <span class="clip muted">{describeAttachment(first)}</span>
      )}
    </>
  )
}

/** A depiction as one cell of the grid, whose `text` it stands in for. */
export function drawInCell(depiction: Depiction, thumbnails: (string | undefined)[], text: string): ComponentChildren {
  const { count, turns, samples, strokes, labels } = depiction
  if (turns)
    return (
      <span class="turns-in-cell clip">
        {turns.map(({ role, content }, i) => (
          <span key={i} class={`clip ${speakerOf(role)}`}>
            <span class="speaker">{role}</span> {oneLine(content)}{' '}
          </span>
        ))}
      </span>
    )
  if (samples)
    return (
      <>
        {times(count)}
        <Sparkline samples={samples} />
      </>
    )
  if (strokes)
    return (
      <>
        <Sketch strokes={strokes} />
        <span class="clip">{text}</span>
      </>
    )
  if (!labels) return drawAttachments(depiction, thumbnails)
  return (
    <span class="labels">
      <Labels labels={labels} />
      {count > labels.length && <span class="muted">+{formatCount(count - labels.length)}</span>}
    </span>
  )
}
