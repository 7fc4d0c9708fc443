from tablee.gamekit import Pages, Panel, Starter, catalogue

_ = catalogue(__file__)

PAGES = Pages(
    title=_.later("Pearl Divers"),
    blurb=_.later("One more dive?"),
    gm_title=_.later("Captain"),
    accent="dusk",
    icon="drop",
    starters=[Starter("table", _.later("New table"), _.later("The boat"), named=True)],
    screen=Panel("pearls/screen.html"),
)
