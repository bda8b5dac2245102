import type { Attachment, Depiction, Turn } from 'parquet-floorplan'
import { useEffect, useMemo, useState } from 'preact/hooks'
import { Button } from '../../ui/Button.tsx'
import { download } from '../../ui/download.ts'
import { formatCount, plural } from '../../ui/format.ts'
import { LongText } from '../../ui/LongText.tsx'
import { describeFully, Labels, Sketch, Sparkline, speakerOf } from './figures.tsx'
import { isDrawable, isPicture } from './thumbnails.ts'

interface Props {
  depiction: Depiction
  /** What its attachments are saved as, without an extension. */
  name: string
  found?: RegExp
}

/** A depiction in the details, where there is room for all of it. */
export function InFull({ depiction, name, found }: Props) {
  const { count, attachments, caption, turns, samples, strokes, labels } = depiction
  const unlisted = samples || strokes ? 0 : count - (turns ?? labels ?? attachments).length
  return (
    <div class="stack">
      {turns && <Conversation turns={turns} found={found} />}
      {attachments.length > 0 && (
        <ul class="attachments">
          {attachments.map((attachment, i) => (
            <Attached
              key={`${name} ${i}`}
              attachment={attachment}
              fileName={`${name}${attachments.length > 1 ? `-${i + 1}` : ''}.${attachment.extension}`}
            />
          ))}
        </ul>
      )}
      {caption && <LongText text={caption} found={found} />}
      {samples && (
        <figure>
          <Sparkline samples={samples} />
          <figcaption class="muted">{plural(count, 'number')}</figcaption>
        </figure>
      )}
      {strokes && <Sketch strokes={strokes} />}
      {labels && (
        <div class="labels">
          <Labels labels={labels} />
        </div>
      )}
      {unlisted > 0 && <p class="muted">And {formatCount(unlisted)} more.</p>}
    </div>
  )
}

function Conversation({ turns, found }: { turns: Turn[]; found?: RegExp }) {
  return (
    <ol class="conversation stack">
      {turns.map(({ role, content, more }, i) => (
        <li key={i} class={speakerOf(role)}>
          <div class="speaker">{role}</div>
          <LongText text={content} found={found} />
          {more && <LongText text={more} found={found} />}
        </li>
      ))}
    </ol>
  )
}

function Attached({ attachment, fileName }: { attachment: Attachment; fileName: string }) {
  const { bytes, mediaType, path } = attachment
  const blob = useMemo(() => new Blob(bytes && [bytes], { type: mediaType }), [bytes])
  const [hasFailed, setFailed] = useState(false)
  const tag = isPicture(attachment) ? 'img' : (['audio', 'video'] as const).find((kind) => mediaType.startsWith(kind))
  const cannotShow = hasFailed || (tag === 'img' && !isDrawable(attachment))
  return (
    <li>
      {tag && !cannotShow && <Media tag={tag} blob={blob} label={fileName} onError={() => setFailed(true)} />}
      <div class="cluster muted">
        <span title={path}>
          {describeFully(attachment)}
          {cannotShow && ', which cannot be shown here'}
        </span>
        <Button icon="download" label={`Download ${fileName}`} onClick={() => download(blob, fileName)} />
      </div>
    </li>
  )
}

interface MediaProps {
  tag: 'img' | 'audio' | 'video'
  blob: Blob
  label: string
  onError: () => void
}

function Media({ tag: Tag, blob, label, onError }: MediaProps) {
  const src = useMemo(() => URL.createObjectURL(blob), [blob])
  useEffect(() => () => URL.revokeObjectURL(src), [src])
  if (Tag === 'img') return <img class="cell-picture" loading="lazy" src={src} alt={label} onError={onError} />
  return <Tag controls preload="metadata" src={src} aria-label={label} onError={onError} />
}
