/** What all panels share, and the simple kinds: stats, charts and text. */
import * as common from '@grafana/grafana-foundation-sdk/common'
import * as prometheus from '@grafana/grafana-foundation-sdk/prometheus'
import { PanelBuilder as StatBuilder } from '@grafana/grafana-foundation-sdk/stat'
import type { PanelBuilder as TableBuilder } from '@grafana/grafana-foundation-sdk/table'
import { PanelBuilder as TextBuilder, TextMode } from '@grafana/grafana-foundation-sdk/text'
import { PanelBuilder as ChartBuilder } from '@grafana/grafana-foundation-sdk/timeseries'

type Format = { unit: string; decimals?: number }

export const FORMATS = {
  // Grafana's own `currencyUSD` shortens 12,345.67 to $12.3K.
  usd: { unit: 'prefix:$', decimals: 2 },
  // With no sign, which a spreadsheet set to another currency would read as text.
  plainUsd: { unit: 'none', decimals: 2 },
  count: { unit: 'short' },
  ratio: { unit: 'percentunit' },
  percent: { unit: 'percent' },
  seconds: { unit: 's' },
  bytes: { unit: 'bytes' },
} satisfies Record<string, Format>

/** One query: a number, a column or a set of lines. `legend` names lines by labels. */
export type Figure = { name: string; expr: string; unit: keyof typeof FORMATS; legend?: string | string[] }

export type Panel = StatBuilder | TableBuilder | ChartBuilder | TextBuilder

export type Heading = {
  title: string
  description: string
  span: number
  isPipeline?: boolean
  /** Its queries run for this moment, and not for the range's end, which is usually still to come. */
  isOfNow?: boolean
}

export const STORE = { type: 'prometheus', uid: '$store' }
const PIPELINE = { type: 'prometheus', uid: '$pipeline' }

export function headed<Kind extends Panel>(panel: Kind, heading: Heading, height: number): Kind {
  panel.title(heading.title).description(heading.description).span(heading.span).height(height)
  return panel
}

export function querying<Kind extends Panel>(
  panel: Kind,
  heading: Heading,
  figures: Figure[],
  shape: (query: prometheus.DataqueryBuilder) => prometheus.DataqueryBuilder,
): Kind {
  const source = heading.isPipeline ? PIPELINE : STORE
  panel.datasource(source)
  if (heading.isOfNow) panel.timeFrom('1m').hideTimeOverride(true)
  for (const { name, expr, legend } of figures) {
    const query = new prometheus.DataqueryBuilder().refId(name).expr(expr).datasource(source)
    panel.withTarget(
      shape(
        query.legendFormat(
          legend
            ? [legend]
                .flat()
                .map((label) => `{{${label}}}`)
                .join(' ')
            : name,
        ),
      ),
    )
  }
  return panel
}

/** The figures of a stat or a chart all have the same unit. */
function formatted<Kind extends Panel>(panel: Kind, figures: Figure[]): Kind {
  const { unit, decimals }: Format = FORMATS[figures[0]?.unit ?? 'count']
  panel.unit(unit)
  if (decimals !== undefined) panel.decimals(decimals)
  return panel
}

export function stat(heading: Heading, ...figures: Figure[]): StatBuilder {
  // Left to itself, Grafana drops the name when only one of several figures has data.
  const naming = figures.length > 1 ? common.BigValueTextMode.ValueAndName : common.BigValueTextMode.Auto
  const panel = formatted(headed(new StatBuilder(), heading, 4), figures)
  return querying(panel, heading, figures, (query) => query.instant())
    .textMode(naming)
    .graphMode(common.BigValueGraphMode.None)
    .colorMode(common.BigValueColorMode.None)
    .reduceOptions(new common.ReduceDataOptionsBuilder().calcs(['lastNotNull']))
    .noValue(figures[0]?.unit === 'ratio' ? '–' : '0')
}

/** Makes a bar an hour for a day, six hours for a week, and a day for a month. */
const STEPS = 28

function chart(heading: Heading, figures: Figure[], calcs: string[]): ChartBuilder {
  const legend = new common.VizLegendOptionsBuilder()
    .showLegend(true)
    .displayMode(common.LegendDisplayMode.List)
    .placement(common.LegendPlacement.Bottom)
    .calcs(calcs)
  const panel = formatted(headed(new ChartBuilder(), heading, 8), figures)
  return querying(panel, heading, figures, (query) => query.range())
    .maxDataPoints(heading.isPipeline ? 120 : STEPS)
    .interval('1m')
    .legend(legend)
    .tooltip(new common.VizTooltipOptionsBuilder().mode(common.TooltipDisplayMode.Multi))
}

export function lines(heading: Heading, ...figures: Figure[]): ChartBuilder {
  return chart(heading, figures, [])
}

export function bars(heading: Heading, ...figures: Figure[]): ChartBuilder {
  return chart(heading, figures, ['sum'])
    .drawStyle(common.GraphDrawStyle.Bars)
    .barAlignment(common.BarAlignment.After)
    .fillOpacity(80)
    .showPoints(common.VisibilityMode.Never)
    .stacking(new common.StackingConfigBuilder().mode(common.StackingMode.Normal))
}

export function text(heading: Heading, height: number, markdown: string): TextBuilder {
  return headed(new TextBuilder(), heading, height).mode(TextMode.Markdown).content(markdown)
}
