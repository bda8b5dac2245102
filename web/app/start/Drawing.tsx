const ROOMS = [
  { name: 'PAR1', x: 20, y: 36, width: 64, height: 60, colour: 'room-index' },
  { name: 'id', x: 20, y: 96, width: 64, height: 84, colour: 'room-0' },
  { name: 'time', x: 84, y: 36, width: 96, height: 144, colour: 'room-1' },
  { name: 'station', x: 20, y: 180, width: 160, height: 116, colour: 'room-2' },
  { name: 'fare', x: 580, y: 36, width: 160, height: 104, colour: 'room-3' },
  { name: 'index', x: 580, y: 140, width: 160, height: 56, colour: 'room-4' },
  { name: 'footer', x: 580, y: 196, width: 96, height: 100, colour: 'room-5' },
  { name: 'PAR1', x: 676, y: 196, width: 64, height: 100, colour: 'room-index' },
]

/** A Parquet file drawn as an architect would, around the empty room into which one is dropped. */
export function Drawing() {
  return (
    <svg class="drawing" viewBox="14 0 732 304" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      <rect x="180" y="36" width="400" height="260" class="drawing-floor" />
      {ROOMS.map(({ name, colour, ...box }, position) => (
        <g key={position}>
          <rect {...box} style={{ fill: `var(--${colour})` }} />
          <text x={box.x + box.width / 2} y={box.y + box.height / 2 + 4}>
            {name}
          </text>
        </g>
      ))}
      <path class="drawing-thin" d="M20 8v16M740 8v16M20 16h290M450 16h290M16 20l8-8M736 20l8-8" />
      <text x="380" y="20" class="drawing-note">
        files of any size
      </text>
      <path
        class="drawing-thin"
        d="M180 272h36a36 36 0 0 0-36-36M580 60h-36a36 36 0 0 0 36 36M356 296v-24a24 24 0 0 1 24 24 24 24 0 0 1 24-24v24"
      />
      <path class="drawing-partition" d="M84 36v144M20 96h64M20 180h160M580 140h160M580 196h160M676 196v100" />
      <path class="drawing-wall" d="M354 296H20V36h720v260H406M180 36v198m0 40v22M580 36v22m0 40v198" />
    </svg>
  )
}
