import './styles/tokens.css'
import './styles/base.css'
import './styles/controls.css'
import { warmUp } from 'parquet-floorplan'
import { render } from 'preact'
import { App } from './shell/App.tsx'
import { followHistory } from './source/history.ts'
import { followHost } from './source/host.ts'
import { reportFailure } from './ui/notices.ts'

void warmUp()
render(<App />, document.body)
followHistory()
followHost().catch(reportFailure)
