import './styles/tokens.css'
import './styles/base.css'
import './styles/controls.css'
import { warmUp } from 'parquet-floorplan'
import { render } from 'preact'
import { App } from './shell/App.tsx'
import { followHost } from './source/host.ts'
import { followLinks } from './source/link.ts'
import { reportFailure } from './ui/notices.ts'

void warmUp()
render(<App />, document.body)
followLinks()
followHost().catch(reportFailure)
