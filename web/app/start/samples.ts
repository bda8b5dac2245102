/** The files that `scripts/make-samples` writes to `public/samples`. */
export const SAMPLES = {
  Healthy: {
    trips: 'Bike trips, with page indexes and checksums',
    catalog: 'Lists, maps, JSON and pictures',
  },
  Damaged: {
    'cut-off': 'A writer that died before the footer',
    'bit-rot': 'A flipped bit and a zeroed block',
  },
}
