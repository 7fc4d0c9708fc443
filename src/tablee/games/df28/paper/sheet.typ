// Fills one page of any size.
#let adventure-sheet(labels) = {
  set par(justify: false, first-line-indent: 0pt, spacing: 0.6em)
  set text(hyphenate: false)
  let gap = 0.5em
  let hint(body) = text(size: 0.78em, fill: luma(70), body)
  let frame(title, body) = rect(width: 100%, height: 100%, radius: 3pt, stroke: 0.7pt, inset: 0.5em, {
    if title != none { block(below: 0.6em, strong(smallcaps(title))) }
    body
  })
  let side-by-side(columns, cells) = grid(columns: (1fr,) * columns, rows: 1fr, gutter: gap, ..cells)
  let tick = box(width: 0.7em, height: 0.7em, stroke: 0.6pt)
  let foe = frame(none, {
    v(0.9em)
    line(length: 100%, stroke: 0.4pt + luma(130))
    for total in labels.foe_totals { block(above: 0.7em, hint(total)) }
  })
  let counter-rows = calc.ceil(labels.counters.len() / 4)
  grid(
    columns: 1fr,
    rows: (auto, 2.8fr, calc.max(1.7, counter-rows) * 1fr, 3.6fr, auto, 5.6fr),
    gutter: gap,
    align(center, pad(bottom: 0.4em, heading(level: 1, labels.title))),
    side-by-side(4, labels.totals.map(total => frame(total.name, {
      hint[#total.dice \ #labels.starting]
      line(length: 100%, stroke: 0.4pt + luma(130))
    }))),
    grid(
      columns: (1fr, 2fr),
      rows: 1fr,
      gutter: gap,
      frame(labels.potion, hint(labels.potions.map(name => [#tick #name]).join(linebreak()))),
      side-by-side(calc.min(4, labels.counters.len()), labels.counters.map(name => frame(name, none))),
    ),
    side-by-side(2, (frame(labels.items, none), frame(labels.words, none))),
    pad(top: 0.3em, strong(smallcaps(labels.foes))),
    side-by-side(3, (foe,) * 12),
  )
}
